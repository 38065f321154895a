"""What a graph of documents or mentions holds, and where its nodes stand."""
