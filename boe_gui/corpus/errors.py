"""The error that users are meant to read."""


class InputError(Exception):
    """Bad input. The message names the file, where there is one, and the cause."""
