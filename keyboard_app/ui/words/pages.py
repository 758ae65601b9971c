"""What each page of "My words" holds."""

from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePath

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLineEdit, QPlainTextEdit

from keyboard_app.app.user_words import Outcome
from keyboard_app.language.vocabulary import UNKNOWN_ID
from keyboard_app.learning.schema import BLOCKED, KNOWN, REVIEW
from keyboard_app.profile.archive import ImportPlan, export_profile, plan_import
from keyboard_app.translation import tr
from keyboard_app.ui.widgets.dialogs import agrees, choose_files, choose_folder
from keyboard_app.ui.words.page import Page
from keyboard_app.ui.words.pager import MOST_LISTED, Entry
from keyboard_app.ui.words.write_like_me import WriteLikeMe

_PROFILE_FILES = "Foretype profiles (*.foretype);;All files (*)"
_MOST_LINES = 12


def words(page: Page) -> None:
    def read() -> list[Entry]:
        search, vocabulary = field.text().strip(), page.core.prediction.predictor.model.vocabulary
        pager.when_empty = "Not learned yet." if search else "Words that you type or add will be listed here."
        # For a name of several words, each of them.
        parts = search.replace("-", " ").split()
        if len(parts) > 1:
            return [entry for part in parts for entry in _listed(page, KNOWN, part.rstrip("."), 1)]
        found = _listed(page, KNOWN, search)
        # Nobody needs to check "the": the user's own names and words come first.
        return found if search else sorted(found, key=lambda entry: vocabulary.id_of(entry[1]) != UNKNOWN_ID)

    def add() -> None:
        page.change(partial(page.store.add, field.text().strip()))
        field.selectAll()  # The list shows it, and the next word can be typed straight away.

    field = page.field("Search, or type a word or name to add")
    field.textChanged.connect(lambda: page.refresh(from_start=True))
    page.add_row(field, page.action("Add", add, field))
    pager = page.add_entries(read, {"Forget": page.forget, "Block": page.removing(page.store.block)}, "")


def review(page: Page) -> None:
    def forget_all() -> None:
        waiting = [word.text for word in page.store.words(state=REVIEW, limit=-1)]
        if waiting and agrees(page, f"Forget all {len(waiting):,} of these words?"):
            page.forget(*waiting)

    note = QLabel("These look like slips, so they are not offered until you keep them.")
    page.add_row(note, page.action("Forget all…", forget_all))
    actions = {"Keep": page.removing(page.store.approve), "Forget": page.forget}
    page.add_entries(partial(_listed, page, REVIEW), actions, "Nothing is waiting.")


def blocked(page: Page) -> None:
    def block() -> None:
        page.change(partial(page.store.block, field.text().strip()), _clearing(field))

    field = page.field("A word never to suggest")
    page.add_row(field, page.action("Block", block, field))
    actions = {"Unblock": page.removing(page.store.unblock)}
    page.add_entries(partial(_listed, page, BLOCKED), actions, "No word is blocked.")


def snippets(page: Page) -> None:
    def save() -> None:
        def clear() -> None:
            if (short.text(), text.toPlainText()) == saved:
                short.clear()
                text.clear()
                short.setFocus()

        saved = short.text(), text.toPlainText()
        old = page.store.snippets().get(saved[0].strip())
        undo = partial(page.store.set_snippet, saved[0], old) if old else None
        page.change(partial(page.store.set_snippet, *saved), clear, undo=undo)

    def remove(name: str) -> None:
        undo = partial(page.store.set_snippet, name, page.store.snippets().get(name))
        page.change(partial(page.store.set_snippet, name, None), leaving=[name], undo=undo)

    def edit(name: str) -> None:
        short.setText(name)
        text.setPlainText(page.store.snippets().get(name, ""))

    short, text = page.field("Short form"), QPlainTextEdit(placeholderText="Its text", tabChangesFocus=True)
    short.setFixedWidth(150)
    text.setAccessibleName("Its text")
    text.setFixedHeight(64)
    page.add_row(short, text, page.action("Save", save), page.undo_button())
    page.add_entries(
        lambda: [(f"{name} → {meaning}", name) for name, meaning in page.store.snippets().items()],
        {"Edit": edit, "Remove": remove},
        "Type a short form such as addr, and the first suggestion is its text.",
    )


def phrases(page: Page) -> None:
    def edit(phrase: str) -> None:
        field.setText(phrase)
        edited[:] = [phrase]

    def save() -> None:
        def store() -> None:
            page.store.add_phrase(phrase, place_of(replaced[0]) if replaced else None)
            for old in replaced:
                page.store.remove_phrase(old)

        phrase = field.text().strip()
        replaced = [old for old in edited if old != phrase]
        page.change(store, _clearing(field))

    def place_of(phrase: str) -> int | None:
        phrases = page.store.phrases()
        return phrases.index(phrase) if phrase in phrases else None

    def remove(phrase: str) -> None:
        undo = partial(page.store.add_phrase, phrase, place_of(phrase))
        page.change(partial(page.store.remove_phrase, phrase), leaving=[phrase], undo=undo)

    edited: list[str] = []
    field = page.field("Something that you often say")
    # What is typed into an emptied field is a new phrase, and must not replace the one that was there.
    field.textChanged.connect(lambda text: None if text else edited.clear())
    page.add_row(field, page.action("Save", save, field), page.undo_button())
    page.add_entries(
        lambda: [(phrase, phrase) for phrase in page.store.phrases()],
        {"Edit": edit, "Remove": remove},
        "Saved phrases are on the keyboard, under Say.",
    )


def sources(page: Page) -> None:
    def learn(choose: Callable[[], list[Path]]) -> None:
        if paths := choose():
            WriteLikeMe(page.core, paths, page).show()

    def read() -> list[Entry]:
        found = ((PurePath(source.name), source) for source in page.store.sources())
        return [(f"{path.name} ({it.words:,} words), in {path.parent.name}", it.name) for path, it in found]

    files = partial(choose_files, page, "Your own writing", "All files (*)", several=True)
    folder = partial(choose_folder, page, "A folder of your own writing")
    note = QLabel("Write like me: learn from your documents, mail or chats.")
    page.add_row(note, page.action("Files…", partial(learn, files)), page.action("A folder…", partial(learn, folder)))
    actions = {"Remove": page.removing(page.store.remove_source)}
    page.add_entries(read, actions, "You can also drop files on this window.")


def profile(page: Page) -> None:
    folder = page.core.profile

    def showing(doing: str, done: str) -> Outcome:
        status.setText(doing)
        return page.outcome(partial(status.setText, done), failed=status.clear)

    def export() -> None:
        for path in choose_files(page, "Export the profile", _PROFILE_FILES, save_as=Path.home() / "profile.foretype"):
            done = f"Exported to {path.name}. It holds your words, so keep it private."
            page.core.words.edit(partial(export_profile, folder, path), showing("Exporting…", done))

    def bring_in() -> None:
        for path in choose_files(page, tr("Import a profile"), _PROFILE_FILES):
            read_plan(path)

    def read_plan(path: Path) -> None:
        plans: list[ImportPlan] = []
        status.setText(tr("Reading…"))
        outcome = page.outcome(lambda: carry_out(plans[0], path), failed=status.clear)
        page.core.words.edit(lambda: plans.append(plan_import(folder, path)), outcome)

    def carry_out(plan: ImportPlan, path: Path) -> None:
        status.clear()
        if agrees(page, _with_list(tr("Import {name}?", name=path.name), plan.changes)):
            question = _with_list(tr("It can also change these. Do you want that too?"), plan.needs_consent)
            consent = bool(plan.needs_consent) and agrees(page, question)
            done = showing(tr("Importing…"), tr("Imported {name}.", name=path.name))
            page.core.words.edit(partial(plan.apply, consent=consent), done)

    def erase() -> None:
        if agrees(page, "Erase every learned word, snippet, phrase and draft? This cannot be undone."):
            page.core.words.erase(showing("Erasing…", "Everything is erased."))

    note = QLabel("One file holds your words, snippets, phrases, layouts and settings.", wordWrap=True)
    status = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
    page.add_row(note, page.action("Export…", export), page.action("Import…", bring_in))
    page.add_row(status)
    page.add_space()
    page.add_row(QLabel(), page.action("Erase everything…", erase))


def _with_list(question: str, items: list[str]) -> str:
    """In one paragraph where a line for each would not fit on the screen."""
    return f"{question}\n\n" + ("\n" if len(items) <= _MOST_LINES else " ").join(items)


def _listed(page: Page, state: str, search: str = "", most: int = MOST_LISTED) -> list[Entry]:
    return [(word.text, word.text) for word in page.store.words(search, state, most)]


def _clearing(field: QLineEdit) -> Callable[[], None]:
    """Empties the field later, unless more has been typed by then."""
    text = field.text()
    return lambda: field.clear() if field.text() == text else None


PAGES = {
    tr("Words"): words,
    tr("Review"): review,
    tr("Blocked"): blocked,
    tr("Snippets"): snippets,
    tr("Phrases"): phrases,
    tr("Sources"): sources,
    tr("Profile"): profile,
}
