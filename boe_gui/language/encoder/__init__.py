"""The pretrained encoder of the model plus, and its cached vectors."""
