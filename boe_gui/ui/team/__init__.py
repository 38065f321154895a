"""The Team workspace: handing out stories, collecting them, agreement and adjudication."""
