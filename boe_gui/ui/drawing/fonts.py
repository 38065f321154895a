"""Type for pictures, where room is short."""

from PySide6.QtGui import QFont, QFontInfo
from PySide6.QtWidgets import QApplication


def small_font(*, bold: bool = False) -> QFont:
    """Sized in pixels, so that a saved picture has the proportions of the screen."""
    font = QApplication.font()
    font.setPixelSize(max(11, round(0.9 * QFontInfo(font).pixelSize())))
    font.setBold(bold)
    return font
