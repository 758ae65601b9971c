"""The text in a writing window as a document: new, open, save, and never lose."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from keyboard_app.documents.text_file import TextFile, open_text
from keyboard_app.errors import ForetypeError
from keyboard_app.profile.drafts import Draft
from keyboard_app.ui.widgets.dialogs import Button, ask, choose_files, tell
from keyboard_app.ui.writing.draft_keeper import DraftKeeper
from keyboard_app.ui.writing.pad import WritingPad

_FILTER = "Text files (*.txt *.md);;All files (*)"


class Document(QObject):
    # Its name, or whether it has unsaved changes.
    changed = Signal()
    saved = Signal()

    def __init__(self, pad: WritingPad, keeper: DraftKeeper) -> None:
        super().__init__()
        self.file: TextFile | None = None
        self._pad = pad
        self._text = pad.box.document()
        self.keeper = keeper
        keeper.unsaved = self._unsaved_draft
        self._text.contentsChanged.connect(self.keeper.keep_soon)
        keeper.is_paused = lambda: pad.session.private
        self._text.modificationChanged.connect(self.changed)

    @property
    def name(self) -> str:
        return self.file.path.name if self.file else "Untitled"

    @property
    def is_unsaved(self) -> bool:
        return self._text.isModified() and not (self._text.isEmpty() and self.file is None)

    def show(self, file: TextFile | None, text: str) -> None:
        self._pad.set_text(text)
        self._mark_saved(file)

    def recover(self, draft: Draft) -> None:
        self.file = draft.file
        self._pad.set_text(draft.text, draft.caret)
        self._text.setModified(True)
        self.changed.emit()

    def new(self) -> None:
        if self.may_be_dropped():
            self.show(None, "")

    def open(self) -> None:
        paths = choose_files(self._pad, "Open", _FILTER, folder=self._folder())
        if paths and self.may_be_dropped():
            try:
                self.show(*open_text(paths[0]))
            except ForetypeError as error:
                tell(self._pad, str(error))

    def save(self) -> bool:
        if self.file is None:
            return self.save_as()
        if self.file.changed_elsewhere():
            question = f"Another program has changed {self.name}. Replace its changes with this text?"
            if ask(self._pad, question, Button.Yes | Button.No, Button.No) != Button.Yes:
                return False
        return self._write(self.file)

    def save_as(self) -> bool:
        name = self.name if self.file else f"{self.name}.txt"
        paths = choose_files(self._pad, "Save as", _FILTER, save_as=self._folder() / name)
        return bool(paths) and self._write(TextFile(paths[0]))

    def may_be_dropped(self) -> bool:
        """Whether the text is saved, or its owner says that it need not be."""
        if not self.is_unsaved:
            return True
        buttons = Button.Save | Button.Discard | Button.Cancel
        answer = ask(self._pad, f"Save the changes to {self.name}?", buttons, Button.Save)
        return self.save() if answer == Button.Save else answer == Button.Discard

    def _write(self, file: TextFile) -> bool:
        try:
            self._mark_saved(file.save(self._pad.box.text()))
        except ForetypeError as error:
            tell(self._pad, f"{error} Your text is still here: Save as can put it somewhere else.")
            return False
        self.saved.emit()
        return True

    def _mark_saved(self, file: TextFile | None) -> None:
        self.file = file
        self._pad.box.end_undo_step()
        self._text.setModified(False)
        self.keeper.discard()
        self.changed.emit()

    def _folder(self) -> Path:
        return self.file.path.parent if self.file else Path.home()

    def _unsaved_draft(self) -> Draft | None:
        box = self._pad.box
        return Draft(box.text(), box.textCursor().position(), self.file) if self.is_unsaved else None
