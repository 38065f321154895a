"""The View menu: panes, gold and colours."""

from functools import partial

from boe_gui.ui.inspect import inspector
from boe_gui.ui.inspect.document import DocumentPane
from boe_gui.ui.shell.docks import PANES
from boe_gui.ui.state.preferences import flag, preferences
from boe_gui.ui.widgets import theme
from boe_gui.ui.widgets.theme import Theme

from .menus import Menus, always


def install(menus: Menus) -> None:
    menu, controller = menus.menu("&View"), menus.controller
    add = partial(menus.add, menu)
    controller.hides_gold = flag("hide gold")
    add("Document", "Ctrl+2", partial(_focus_document, menus))
    for name, spec in PANES.items():
        add(spec.title, spec.key, partial(menus.docks.show, name, focus=True))
    menu.addSeparator()
    notices = menus.notices
    add("Go to the Notice", "F6", notices.focus_newest, enabled=lambda: notices.shown)
    # While work is under way, the same key cancels it.
    add(
        "Dismiss the Notice",
        "Esc",
        notices.dismiss_newest,
        enabled=lambda: notices.shown and not controller.jobs.report,
    )
    notices.changed.connect(menus.refresh)
    notices.left.connect(partial(_focus_document, menus))
    menu.addSeparator()
    add("Enlarge or Restore the Pane", "F11", menus.docks.enlarge)
    add("Copy the Explanation", "Ctrl+Shift+C", partial(_copy_explanation, menus))
    add("Reset the Layout", "", menus.docks.arrange, enabled=always)
    menu.addSeparator()
    add(
        "Hide Gold",
        "Ctrl+B",
        partial(_toggle_gold, menus),
        enabled=always,
        checked=lambda: controller.hides_gold,
    )
    colours = menus.menu("Colours", menu)
    for choice in Theme:
        is_chosen = partial(_is_theme, choice)
        menus.add(
            colours, choice.title(), "", partial(_use_theme, menus, choice), enabled=always, checked=is_chosen
        )


def chosen_theme() -> Theme:
    stored = preferences().value("theme")
    return next((choice for choice in Theme if choice == stored), Theme.SYSTEM)


def _is_theme(choice: Theme) -> bool:
    return theme.current() is choice


def _use_theme(menus: Menus, choice: Theme) -> None:
    preferences().setValue("theme", choice.value)
    theme.apply(choice)
    menus.controller.theme_changed.emit()


def _toggle_gold(menus: Menus) -> None:
    menus.controller.hide_gold(not menus.controller.hides_gold)
    preferences().setValue("hide gold", menus.controller.hides_gold)


def _copy_explanation(menus: Menus) -> None:
    if isinstance(pane := menus.docks.show("inspector"), inspector.InspectorPane):
        pane.flush()
        pane.copy()


def _focus_document(menus: Menus) -> None:
    menus.docks.shrink()
    if pane := menus.window.findChild(DocumentPane):
        pane.take_focus()
