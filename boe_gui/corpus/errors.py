"""The error that users are meant to read."""


class InputError(Exception):
    """Bad input. The message names the file, where there is one, and the cause."""


def fault(path: str, line: object, cause: str) -> InputError:
    return InputError(f"{path}, line {line}: {cause}.")


def unreadable(path: object, error: Exception) -> InputError:
    return InputError(f"{path}: cannot be read ({getattr(error, 'strerror', None) or error}).")


def too_new(where: object, kind: str, found: int, known: int) -> InputError:
    return InputError(
        f"{where}: {kind} format {found} is newer than this program's {known}. "
        "Upgrade Bag of Events to open it."
    )
