"""A writing window's file: new, open and save, with the questions that they ask."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from keyboard_app.app.document_editor import DocumentEditor
from keyboard_app.app.signals import Signal
from keyboard_app.documents.text_file import TextFile, open_text
from keyboard_app.errors import ForetypeError
from keyboard_app.profile.drafts import Draft
from keyboard_app.translation import tr
from keyboard_app.ui.widgets.dialogs import Button, agrees, ask, choose_files, tell
from keyboard_app.ui.writing.draft_keeper import DraftFile, DraftKeeper

_FILTER = tr("Text files (*.txt *.md);;All files (*)")


class Document:
    def __init__(self, window: QWidget, editor: DocumentEditor, draft_file: DraftFile) -> None:
        self.file: TextFile | None = None
        self.saved: Signal[[]] = Signal()
        self.keeper = DraftKeeper(draft_file, lambda: editor.draft(self.file))
        self._window, self._editor = window, editor
        editor.changed.connect(self.keeper.keep_soon)

    @property
    def name(self) -> str:
        return self.file.path.name if self.file else tr("Untitled")

    @property
    def is_unsaved(self) -> bool:
        return self._editor.is_unsaved(self.file)

    def show(self, file: TextFile | None, text: str) -> None:
        self.file = file
        self._editor.load(text)
        self.keeper.discard()

    def load(self, path: Path) -> None:
        self.show(*open_text(path, self._editor.session.options.predictor.language))

    def recover(self, draft: Draft) -> None:
        self.file = draft.file
        self._editor.recover(draft)

    def new(self) -> None:
        if self.may_be_closed():
            self.show(None, "")

    def open(self) -> None:
        paths = choose_files(self._window, tr("Open"), _FILTER, folder=self._folder())
        if paths and self.may_be_closed():
            try:
                self.load(paths[0])
            except ForetypeError as error:
                tell(self._window, str(error))

    def save(self) -> bool:
        if self.file is None:
            return self.save_as()
        question = ""
        if self.file.changed_elsewhere():
            question = tr("Another program has changed {name}. Replace its changes with this text?", name=self.name)
        elif self._editor.lacks_saved_text:
            question = tr("{name} holds text typed in Private, which is missing here. Replace it?", name=self.name)
        return (not question or agrees(self._window, question)) and self._write(self.file)

    def save_as(self) -> bool:
        name = self.name if self.file else f"{self.name}.txt"
        paths = choose_files(self._window, tr("Save as"), _FILTER, save_as=self._folder() / name)
        return bool(paths) and self._write(TextFile(paths[0]))

    def may_be_closed(self) -> bool:
        """Whether the text is saved, and so finished, or its owner says that it need not be."""
        if self.is_unsaved:
            question = tr("Save the changes to {name}?", name=self.name)
            answer = ask(self._window, question, Button.Save | Button.Discard | Button.Cancel, Button.Save)
            if answer != Button.Save or not self.save():
                return answer == Button.Discard
        self._editor.finish()
        return True

    def _write(self, file: TextFile) -> bool:
        try:
            self.file = file.save(self._editor.text.text())
        except ForetypeError as error:
            tell(
                self._window, tr("{problem} Your text is still here: Save as can put it somewhere else.", problem=error)
            )
            return False
        self._editor.note_saved()
        self.keeper.discard()
        self.saved.emit()
        return True

    def _folder(self) -> Path:
        return self.file.path.parent if self.file else Path.home()
