"""The running app's settings and predictor: every window follows them, and changes are stored at once."""

from contextlib import suppress
from dataclasses import asdict, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QFileSystemWatcher, QObject, Signal

from keyboard_app.editing.session import Session
from keyboard_app.errors import ForetypeError
from keyboard_app.learning.personal_words import PersonalWords
from keyboard_app.neural.installation import installed
from keyboard_app.prediction.predictor import Predictor
from keyboard_app.profile.folder import make_private_folder
from keyboard_app.profile.settings import SettingsFile
from keyboard_app.profile.setup import Setup
from keyboard_app.ui.memory import Memory

if TYPE_CHECKING:
    from keyboard_app.desktop.speech import Speaker
    from keyboard_app.neural.layer import NeuralLayer


class Preferences(QObject):
    changed = Signal()
    failed = Signal(str)

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self.profile = setup.profile
        self.settings, self.predictor = setup.settings, setup.predictor
        self.memory = Memory(setup.store, setup.personal)
        self.memory.failed.connect(self.failed)
        self._neural: NeuralLayer | None = None
        self._layers: tuple[Predictor, str] = self.predictor, ""
        self._file = SettingsFile(setup.profile)
        self._stored, self._stamp = self._file.load()[0], self._file_stamp()
        # The folder is watched because each save replaces the file, and the file because an editor may not.
        self._watcher = QFileSystemWatcher(self)
        with suppress(ForetypeError):
            make_private_folder(self.profile)
            self._watcher.addPath(str(self.profile))
        self._watcher.directoryChanged.connect(self._follow_folder)
        self._watcher.fileChanged.connect(self._follow_file)
        self._follow_file()

    def change(self, **changes: Any) -> None:
        """A model that does not open raises an error and changes nothing."""
        self._use(changes)
        try:
            self._file.change(**changes)
            self._stored = replace(self._stored, **changes)
        except ForetypeError as error:
            self.failed.emit(str(error))
        self.changed.emit()

    @cached_property
    def speaker(self) -> "Speaker":
        from keyboard_app.desktop.speech import Speaker

        return Speaker(self.failed.emit)

    def configure(self, session: Session) -> None:
        session.predictor, session.slots = self.predictor, self.settings.suggestions
        session.skips_passed_words, session.offers_phrases = (
            self.settings.skip_passed_words,
            self.settings.several_words,
        )
        session.snippets = self.memory.snippets

    def layout_name(self) -> str:
        from keyboard_app.access.alphabet import layout_for  # Only the keyboard's users pay for it.

        try:
            return layout_for(self.predictor.model, self.settings, self.profile)
        except ForetypeError as error:
            self.failed.emit(str(error))
            return "qwerty"

    def learns_from(self, session: Session) -> bool:
        return self.settings.learning and session.is_trusted

    def close(self) -> None:
        """Waits for what is being learned."""
        self.memory.in_background(lambda: None).result()
        if "speaker" in vars(self):
            self.speaker.stop()
        if self._neural:
            self._neural.close()

    def _use(self, changes: dict[str, Any]) -> None:
        if "model" in changes:
            self.predictor = Predictor(changes["model"])
        self.settings = replace(self.settings, **changes)
        self.predictor.allow_offensive, self.predictor.spelling = self.settings.allow_offensive, self.settings.spelling
        self._use_layers()

    def _use_layers(self) -> None:
        wanted = self.settings.neural and self.predictor.language == "en"
        old, self._layers = self._layers, (self.predictor, installed(self.profile) if wanted else "")
        if old == self._layers:
            return
        if old[0] is not self.predictor:
            self.memory.words = PersonalWords(self.memory.store, self.predictor.model)
        if self._neural:
            self._neural.close()
        self._neural = None
        if self._layers[1]:
            from keyboard_app.neural.layer import NeuralLayer

            self._neural = NeuralLayer(self.profile, self.predictor.model, patient=False, failed=self.failed.emit)
        self.predictor.use_layers(self.memory.words, self._neural)

    def _follow_folder(self) -> None:
        """Most changes here are the store's."""
        if self._file_stamp() != self._stamp:
            self._follow_file()
        else:
            self._use_layers()

    def _file_stamp(self) -> tuple[int, ...]:
        with suppress(OSError):
            status = self._file.path.stat()
            return status.st_ino, status.st_mtime_ns, status.st_size
        return ()

    def _follow_file(self) -> None:
        """Takes over what another Foretype process, or an editor, has changed."""
        self._stamp = self._file_stamp()
        if self._stamp and not self._watcher.files():
            self._watcher.addPath(str(self._file.path))
        self._use_layers()
        stored, problem = self._file.load()
        if problem and stored == type(stored)(learning=False):  # Half written, perhaps. What works must stay.
            return
        old, self._stored = asdict(self._stored), stored
        if changes := {name: value for name, value in asdict(stored).items() if value != old[name]}:
            try:
                self._use(changes)
            except ForetypeError as error:
                problem = str(error)
            self.changed.emit()
            if problem:
                self.failed.emit(problem)
