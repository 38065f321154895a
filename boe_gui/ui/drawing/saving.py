"""Saves a picture as PNG or SVG."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QRect, QSize
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QMenu, QWidget

from boe_gui.corpus import InputError
from boe_gui.system.files import write_whole
from boe_gui.ui.widgets import dialogs, theme

_PNG_SCALE = 2
_PNG_PIXELS = 16_000_000


def add_save_actions(menu: QMenu, parent: QWidget, what: str, save: Callable[[Path], object]) -> None:
    for kind in ("PNG", "SVG"):
        ask = partial(dialogs.save_file, parent, f"Save the {what}", f"{what}.{kind.lower()}", save)
        menu.addAction(f"Save as {kind}…", ask)


def save_picture(path: Path, size: QSize, draw: Callable[[QPainter], object]) -> None:
    """The suffix of `path` gives the format."""
    buffer = QBuffer()
    area = QRect(0, 0, size.width(), size.height())

    def paint(painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(area, theme.colour(theme.Role.Base))
        draw(painter)

    if path.suffix.lower() == ".svg":
        drawing = QSvgGenerator()
        drawing.setOutputDevice(buffer)
        drawing.setTitle(path.stem)
        drawing.setDescription("Made by Bag of Events")
        drawing.setResolution(96)
        drawing.setSize(size)
        drawing.setViewBox(area)
        with QPainter(drawing) as painter:
            paint(painter)
    elif path.suffix.lower() == ".png":
        scale = min(_PNG_SCALE, (_PNG_PIXELS / (size.width() * size.height())) ** 0.5)
        image = QImage(size * scale, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(scale)
        with QPainter(image) as painter:
            paint(painter)
        QImageWriter(buffer, b"png").write(image)
    else:
        raise InputError(f"{path}: a picture is saved as .png or .svg.")
    write_whole(path, bytes(buffer.data().data()))
