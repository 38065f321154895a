"""What the window remembers between runs: layouts, theme, recent sources."""

from pathlib import Path

from PySide6.QtCore import QSettings

from boe_gui.system.folders import data_folder

_RECENT_KEPT = 10


def preferences() -> QSettings:
    return QSettings(str(data_folder() / "window.ini"), QSettings.Format.IniFormat)


def flag(name: str) -> bool:
    return bool(preferences().value(name, False, bool))


def recent() -> list[Path]:
    stored = preferences().value("recent", [], list)
    return [Path(str(path)) for path in stored] if isinstance(stored, list) else []


def add_recent(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent()])
    preferences().setValue("recent", [str(path) for path in paths][:_RECENT_KEPT])
