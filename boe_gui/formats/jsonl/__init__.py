"""JSON Lines with one mention a row."""
