"""A drop-down list with an accessible name."""

from collections.abc import Iterable

from PySide6.QtWidgets import QComboBox


def combo(name: str, items: Iterable[str] = (), *, width: int | None = None) -> QComboBox:
    """Give `width`, in letters, where the items are users' text, which must not widen the window."""
    made = QComboBox()
    made.setAccessibleName(name)
    made.addItems(list(items))
    if width is None:
        made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    else:
        made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        made.setMinimumContentsLength(width)
    return made
