"""One module a pane. `ui/docks.py` registers them."""
