"""Questions for the user. Each opens without blocking, and calls back with the answer."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLayout,
    QMessageBox,
    QWidget,
)

from boe_gui.corpus import InputError
from boe_gui.ui.state.preferences import preferences

from .controls import column, label, text_field
from .table import Column, Table

Buttons = QDialogButtonBox.StandardButton


def _open(dialog: QDialog, title: str) -> None:
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def when_none_is_open(parent: QWidget, act: Callable[[], object]) -> None:
    asking = next((dialog for dialog in parent.findChildren(QDialog) if dialog.isVisible()), None)
    if asking is None:
        act()
    else:  # its answer may open the next
        asking.finished.connect(lambda: QTimer.singleShot(0, parent, partial(when_none_is_open, parent, act)))


def message(
    parent: QWidget,
    title: str,
    text: str,
    choices: Mapping[str, Callable[[], object]] | None = None,
    *,
    details: str = "",
) -> None:
    box = QMessageBox(parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setText(text)
    box.setDetailedText(details)
    actions = {
        box.addButton(words, QMessageBox.ButtonRole.AcceptRole): act for words, act in (choices or {}).items()
    }
    is_question = choices and not details
    box.setEscapeButton(box.addButton(box.StandardButton.Cancel if is_question else box.StandardButton.Close))
    box.finished.connect(
        lambda: next((act() for made, act in actions.items() if made is box.clickedButton()), None)
    )
    _open(box, title)


def form(
    parent: QWidget, title: str, content: QLayout, verb: str, accept: Callable[[], object] | None = None
) -> QDialog:
    """It stays open while `accept` raises `InputError`, so that nothing typed is lost."""
    dialog = QDialog(parent)
    buttons = QDialogButtonBox(Buttons.Ok | Buttons.Cancel if accept else Buttons.Ok)
    buttons.button(Buttons.Ok).setText(verb)
    complaint = label(wrap=True)
    complaint.hide()

    def try_to_accept() -> None:
        try:
            if accept:
                accept()
        except InputError as error:
            complaint.setText(f"⚠ {error}")
            complaint.show()
        else:
            dialog.accept()

    buttons.accepted.connect(try_to_accept)
    buttons.rejected.connect(dialog.reject)
    dialog.setLayout(column(content, complaint, buttons, margin=12))
    dialog.setMinimumWidth(440)
    _open(dialog, title)
    return dialog


def ask_text(parent: QWidget, title: str, question: str, text: str, accept: Callable[[str], object]) -> None:
    field = text_field(title, text=text)
    field.selectAll()
    form(parent, title, column(label(question, wrap=True), field), "OK", lambda: accept(field.text()))
    field.setFocus()


def choose(
    parent: QWidget, title: str, question: str, options: Sequence[str], accept: Callable[[int], object]
) -> None:
    """A list that narrows as the user types."""
    field = text_field("Filter", "Type to narrow the list")
    table = Table[int](title, [Column("", options.__getitem__)])

    def narrow() -> None:
        wanted = field.text().casefold()
        table.fill([at for at, option in enumerate(options) if wanted in option.casefold()])
        table.point_at(0 if table.rows else None)

    def take() -> None:
        if table.current is None:
            raise InputError("Nothing in the list matches.")
        accept(table.current)

    def step(rows: int) -> None:
        if table.rows:
            table.point_at((table.currentIndex().row() + rows) % len(table.rows))

    for key, rows in ((Qt.Key.Key_Down, 1), (Qt.Key.Key_Up, -1)):
        QShortcut(QKeySequence(key), field, partial(step, rows), context=Qt.ShortcutContext.WidgetShortcut)
    field.textChanged.connect(narrow)
    narrow()
    dialog = form(parent, title, column(label(question, wrap=True), field, table), "OK", take)
    table.opened.connect(lambda: press_ok(dialog))
    field.setFocus()


def press_ok(dialog: QDialog) -> None:
    if buttons := dialog.findChild(QDialogButtonBox):
        buttons.accepted.emit()


def _file_dialog(parent: QWidget, filters: str, accept: Callable[[Path], object]) -> QFileDialog:
    dialog = QFileDialog(parent, directory=str(preferences().value("folder", "")), filter=filters)

    def chosen() -> None:
        path = Path(dialog.selectedFiles()[0])
        preferences().setValue("folder", str(path.parent))
        accept(path)

    dialog.accepted.connect(chosen)
    return dialog


def open_file(parent: QWidget, title: str, filters: str, accept: Callable[[Path], object]) -> None:
    dialog = _file_dialog(parent, f"{filters};;All files (*)", accept)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    _open(dialog, title)


def open_folder(parent: QWidget, title: str, accept: Callable[[Path], object]) -> None:
    dialog = _file_dialog(parent, "", accept)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    _open(dialog, title)


def save_file(parent: QWidget, title: str, name: str, accept: Callable[[Path], object]) -> None:
    """`name` is the one to suggest, and gives the suffix."""
    suffix = Path(name).suffix
    dialog = _file_dialog(parent, f"*{suffix}", accept)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    _open(dialog, title)
