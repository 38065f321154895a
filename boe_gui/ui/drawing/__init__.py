"""The pictures in the Graph and Trees panes."""
