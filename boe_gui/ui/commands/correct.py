"""The Edit menu: undo, and corrections to mentions, templates and sentences."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from boe_gui.corpus import InputError, Mention, Origin, Slot, Span
from boe_gui.corpus.wording import counted
from boe_gui.project.edits import corrections
from boe_gui.project.search import lemmas_of
from boe_gui.ui.widgets import dialogs

from .fillers import ask_for_filler, ask_which_filler_to_drop
from .menus import Menus


def install(menus: Menus) -> None:
    menu, controller = menus.menu("&Edit"), menus.controller
    add = partial(menus.add, menu)

    def has_undone() -> bool:
        return bool(
            (project := controller.project) and project.history.position < len(project.history.entries)
        )

    add(
        "Undo",
        "Ctrl+Z",
        controller.undo,
        enabled=lambda: controller.project and controller.project.history.position,
    )
    add("Redo", "Ctrl+Shift+Z Ctrl+Y", controller.redo, enabled=has_undone)
    menu.addSeparator()
    for key, slot in enumerate(Slot, start=1):
        add(f"Mark as {slot.label.title()}", str(key), partial(_mark, menus, slot))
    add("Accept Detected Mention", "A", partial(_accept, menus))
    add("Delete Mention", "Del", partial(_delete, menus))
    span = menus.menu("Change Its Words", menu)
    menus.add(span, "Start One Word Earlier", "[", partial(_move_end, menus, start=True, outward=True))
    menus.add(span, "Start One Word Later", "{", partial(_move_end, menus, start=True, outward=False))
    menus.add(span, "End One Word Later", "]", partial(_move_end, menus, start=False, outward=True))
    menus.add(span, "End One Word Earlier", "}", partial(_move_end, menus, start=False, outward=False))
    menus.add(span, "Use the Selected Words", "W", partial(_set_words, menus, keep=False, add=True))
    menus.add(span, "Add the Selected Words", "+ =", partial(_set_words, menus, keep=True, add=True))
    menus.add(span, "Drop the Selected Words", "-", partial(_set_words, menus, keep=True, add=False))
    add("Lemma…", "M", partial(_lemma, menus))
    add("Entity Chain…", "E", partial(_entity, menus))
    menu.addSeparator()
    add("Add to Its Template…", "F", lambda: ask_for_filler(menus.window, controller, menus.action))
    add(
        "Take out of Its Template…",
        "Shift+F",
        lambda: ask_which_filler_to_drop(menus.window, controller, menus.action),
    )
    add("Include or Exclude the Sentence", "X", partial(_toggle_sentence, menus))
    controller.edit_menu_wanted.connect(partial(_pop_up, menus))


def _pop_up(menus: Menus, where: QPoint) -> None:
    popup = QMenu(menus.window)
    popup.addActions(menus.menus["Edit"].actions()[3:])
    popup.addSeparator()
    popup.addMenu(menus.menus["Decide"])
    popup.aboutToHide.connect(popup.deleteLater)
    popup.popup(where)


def _mark(menus: Menus, slot: Slot) -> None:
    controller = menus.controller
    if controller.selector.words is None and controller.mention is None:
        raise InputError("Select some words, or choose a mention, and then press the slot's key.")
    span = controller.selector.words or menus.mention.span
    entry = corrections.mark(menus.project.history, [span], slot)
    controller.do(lambda _: entry)
    controller.selector.jump(entry.about)


def _accept(menus: Menus) -> None:
    mention = menus.mention
    if mention.origin is not Origin.DETECTED:
        raise InputError("This mention is not waiting to be accepted. Detected ones carry a question mark.")
    menus.controller.do(lambda project: corrections.accept(project.work, [mention]))


def _under_words(menus: Menus) -> Mention:
    """Selected words outrank the chosen mention, as they do for the slot keys."""
    words, chosen = menus.controller.selector.words, menus.controller.mention
    if words is None:
        return menus.mention
    touched = [mention for mention in menus.document.mentions if set(mention.tokens) & set(words.tokens)]
    if chosen is not None and chosen in touched:
        return chosen
    if len(touched) != 1:
        raise InputError("The selected words are not one mention. Click the mention that you mean.")
    return touched[0]


def _delete(menus: Menus) -> None:
    mention = _under_words(menus)
    menus.controller.do(lambda project: corrections.delete(project.work, [mention]))


def _move_end(menus: Menus, *, start: bool, outward: bool) -> None:
    mention = menus.mention
    menus.controller.do(
        lambda project: corrections.move_end(project.work, mention, start=start, outward=outward)
    )


def _set_words(menus: Menus, *, keep: bool, add: bool) -> None:
    mention, words = menus.mention, menus.controller.selector.words
    if words is None:
        raise InputError(
            "With the mention chosen, select words in the text: drag, or use Shift and the arrows."
        )
    own = set(mention.tokens if keep else ())
    tokens = own | set(words.tokens) if add else own - set(words.tokens)
    menus.controller.do(lambda project: corrections.set_span(project.work, mention, tokens))


def _lemma(menus: Menus) -> None:
    mention, document, lexicon = menus.mention, menus.document, menus.project.lexicon

    text = menus.controller.corpus.text_of(mention)
    question = f"The lemma of “{text}”. Leave it empty for the computed one."

    def accept(lemma: str) -> None:
        menus.controller.do(lambda project: corrections.set_lemma(project.work, [mention], lemma))

    def ask(lemmas: list[str]) -> None:
        if menus.controller.mention == mention:  # or the user has moved on, and it may be gone
            dialogs.ask_text(menus.window, "Lemma", question, " ".join(lemmas), accept)

    # Outside the resolved sentences this may have to load WordNet.
    menus.controller.jobs.start("lemma", lambda _: lemmas_of(document, mention, lexicon), ask)


def _entity(menus: Menus) -> None:
    mention, corpus = menus.mention, menus.controller.corpus
    if mention.slot is Slot.ACTION:
        raise InputError("An action has an event chain, not an entity chain. Use Link or Unlink.")
    # The document's own chains come first, then those of its topic.
    topic = corpus.topic_of[mention.doc]
    documents = [
        menus.document,
        *(d for d in corpus.documents if corpus.topic_of[d.name] == topic and d.name != mention.doc),
    ]
    chains: dict[object, list[Mention]] = {}
    for other in (m for d in documents for m in d.used_mentions if m.slot is mention.slot and m != mention):
        chains.setdefault(corpus.entities.get(other.id, other.id), []).append(other)
    likes = [None, *(members[0] for members in chains.values())]

    def describe(key: object, members: list[Mention]) -> str:
        texts = "; ".join(dict.fromkeys(corpus.text_of(member) for member in members[:6]))
        now = "  (its chain now)" * (key == corpus.entities.get(mention.id))
        return f"{texts} · {members[0].doc}, {counted(len(members), 'mention')}{now}"

    def accept(at: int) -> None:
        menus.controller.do(lambda project: corrections.set_entity(project.work, [mention], likes[at]))

    options = ["A chain of its own", *(describe(*chain) for chain in chains.items())]
    dialogs.choose(
        menus.window, "Entity chain", f"What is “{corpus.text_of(mention)}” the same as?", options, accept
    )


def _toggle_sentence(menus: Menus) -> None:
    controller, document = menus.controller, menus.document
    place: Span | Mention | None = (
        controller.selector.words or controller.selector.caret or controller.mention
    )
    if place is None:
        raise InputError("Click in a sentence first.")
    sentence = document.sentence_of(place)
    controller.do(lambda _: corrections.use_sentence(document.name, sentence, not document.uses(sentence)))
