"""One module for each `boe` command. `cli/app.py` registers them."""
