"""Colours. The slots' are Okabe and Ito's, which colour-blind readers can tell apart."""

from enum import StrEnum

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPalette, QTextCharFormat
from PySide6.QtWidgets import QApplication, QTabBar

from boe_gui.corpus import Mention, Origin, Slot

SLOT_COLOURS = {
    Slot.ACTION: "#d55e00",
    Slot.TIME: "#cc79a7",
    Slot.LOCATION: "#009e73",
    Slot.HUMAN: "#3d9be0",
    Slot.NON_HUMAN: "#d9c400",
}
_UNDERLINES = {
    Slot.TIME: QTextCharFormat.UnderlineStyle.DotLine,
    Slot.LOCATION: QTextCharFormat.UnderlineStyle.DashUnderline,
    Slot.HUMAN: QTextCharFormat.UnderlineStyle.SingleUnderline,
}
CORRECTED = "✎"
DETECTED = "?"
REVIEWED = "✓"

Role = QPalette.ColorRole


class Theme(StrEnum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


def apply(theme: Theme) -> None:
    QApplication.instance().setProperty("theme", theme.value)  # type: ignore[union-attr]
    # Fusion and the system's dialogs choose outlines and icons by the scheme, not by the palette.
    schemes = {Theme.LIGHT: Qt.ColorScheme.Light, Theme.DARK: Qt.ColorScheme.Dark}
    QApplication.styleHints().setColorScheme(schemes.get(theme, Qt.ColorScheme.Unknown))
    system_is_dark = QApplication.styleHints().colorScheme() is Qt.ColorScheme.Dark
    dark = theme is Theme.DARK or (theme is Theme.SYSTEM and system_is_dark)
    palette = QPalette(QColor("#33363b" if dark else "#f1f2f4"))
    shades = {
        Role.Base: ("#ffffff", "#1f2125"),
        Role.AlternateBase: ("#f6f7f9", "#282b30"),
        Role.Text: ("#1b1d21", "#e8eaed"),
        Role.WindowText: ("#1b1d21", "#e8eaed"),
        Role.ButtonText: ("#1b1d21", "#e8eaed"),
        Role.PlaceholderText: ("#676d77", "#9ba1aa"),
        Role.Highlight: ("#2563b8", "#3672c9"),
        Role.HighlightedText: ("#ffffff", "#ffffff"),
        Role.Link: ("#1757b0", "#8ab8f8"),
    }
    for role, colours in shades.items():
        palette.setColor(role, QColor(colours[dark]))
    for role in (Role.Text, Role.WindowText, Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor("#7a7f87" if dark else "#9da2aa"))
    QApplication.setPalette(palette)
    if dark:  # Fusion outlines a box in a darker shade of this colour
        palette.setColor(Role.Window, QColor("#c4c9d1"))
    QApplication.setPalette(palette, "QCheckBox")  # type: ignore[arg-type]


def current() -> Theme:
    application = QApplication.instance()
    return Theme((application and application.property("theme")) or Theme.SYSTEM)


def is_dark() -> bool:
    return colour(Role.Base).lightness() < 128


def colour(role: QPalette.ColorRole) -> QColor:
    return QApplication.palette().color(role)


def muted() -> QColor:
    return colour(Role.PlaceholderText)


def good() -> QColor:
    return QColor("#5fd0a8" if is_dark() else "#00704f")


def bad() -> QColor:
    return QColor("#ff9b63" if is_dark() else "#b34400")


def tint(strong: QColor | str, share: float = 0.25) -> QColor:
    """A background that text can stand on: the colour mixed into the page's."""
    ink, page = QColor(strong), colour(Role.Base)
    parts = ((ink.redF(), page.redF()), (ink.greenF(), page.greenF()), (ink.blueF(), page.blueF()))
    return QColor.fromRgbF(*(share * over + (1 - share) * under for over, under in parts))


def spotlight() -> QColor:
    """Behind the words that the inspector points at."""
    return QColor("#7d6a00" if is_dark() else "#ffe55c")


def slot_format(slot: Slot) -> QTextCharFormat:
    """Each slot has a type style of its own, so that colour is never the only cue."""
    style = QTextCharFormat()
    style.setBackground(tint(SLOT_COLOURS[slot], 0.33 if is_dark() else 0.25))
    style.setUnderlineStyle(_UNDERLINES.get(slot, QTextCharFormat.UnderlineStyle.NoUnderline))
    style.setFontItalic(slot is Slot.NON_HUMAN)
    if slot is Slot.ACTION:
        style.setFontWeight(QFont.Weight.Bold)
    return style


def inked(icon: QIcon) -> QIcon:
    """The same shape in the colour of text."""
    picture = icon.pixmap(32)
    with QPainter(picture) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(picture.rect(), colour(Role.Text))
    return QIcon(picture)


def mark_current_tab(tabs: QTabBar) -> None:
    """Fusion alone sets it off by a shade that is hard to see."""
    for at in range(tabs.count()):
        tabs.setTabTextColor(at, colour(Role.Link) if at == tabs.currentIndex() else QColor())


def sign_of(mention: Mention) -> str:
    return {Origin.CORRECTED: CORRECTED, Origin.DETECTED: DETECTED}.get(mention.origin, "")
