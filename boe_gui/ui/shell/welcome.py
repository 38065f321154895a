"""What the empty window shows."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from boe_gui.ui.commands.menus import Menus
from boe_gui.ui.widgets.controls import STRETCH, button, column, label, row


class Welcome(QWidget):
    def __init__(self, menus: Menus) -> None:
        super().__init__()
        text = label(
            "Open ECB+, another corpus or a folder of articles, or drop one on this window.", wrap=True
        )
        text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        names = (
            "Open Folder…",
            "Open File or Project…",
            "Open the Sample",
            "Download ECB+…",
            "Paste an Article…",
        )
        buttons = column(*(button(name, menus.actions[name].trigger) for name in names))
        self.setLayout(column(STRETCH, text, row(STRETCH, buttons, STRETCH), STRETCH, margin=16))
