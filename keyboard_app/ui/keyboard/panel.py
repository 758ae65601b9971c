"""A board with every way of choosing its keys."""

from collections.abc import Callable

from PySide6.QtCore import QTimer

from keyboard_app.access.layout import FIRST_LAYER
from keyboard_app.editing.spacing import needs_space_before
from keyboard_app.ui.keyboard.aiming import Aiming
from keyboard_app.ui.keyboard.board import Board, Typist
from keyboard_app.ui.keyboard.dwelling import Dwelling
from keyboard_app.ui.keyboard.options import change_option
from keyboard_app.ui.keyboard.presses import Presses
from keyboard_app.ui.keyboard.scanning import Scanning
from keyboard_app.ui.keyboard.trial import Trial
from keyboard_app.ui.preferences import Preferences
from keyboard_app.ui.voice import Voice
from keyboard_app.ui.widgets.suggestion_bar import SuggestionBar

_STATUS_MS = 3000


class Panel(Board):
    def __init__(
        self,
        preferences: Preferences,
        typist: Typist,
        bar: SuggestionBar,
        voice: Voice,
        mouse: Callable[[str, bool], None] | None,
    ) -> None:
        """`mouse` presses a button on the desktop. The writing window's keyboard has none."""
        super().__init__(preferences, typist, bar, floating=mouse is not None)
        self._voice = voice
        self.presses = Presses(self)
        mouse = mouse or (lambda *_: None)
        self.dwelling = Dwelling(self, mouse)
        self.scanning = Scanning(self, Aiming(self, mouse))
        self._trial = Trial(self)
        self._status = QTimer(self, singleShot=True, interval=_STATUS_MS)
        self._status.timeout.connect(lambda: self.banner.say("option", ""))
        self.presses.moved.connect(self.dwelling.wake)
        self.commanded.connect(self._command)
        preferences.memory.edited.connect(self.refresh)

    def shut(self) -> None:
        self.dwelling.stop()
        self.scanning.stop()
        self.hide()
        self.deleteLater()

    def show_status(self, status: str) -> None:
        self.banner.say("option", status)
        self._status.start()

    def _command(self, command: str) -> None:
        if command.startswith("say "):
            self._say(command.removeprefix("say "))
        elif command == "speak":
            self._voice.speak_or_stop(self.typist.whole_text)
        elif command == "aloud":
            self.preferences.change(speak_phrases=not self.preferences.settings.speak_phrases)
        elif command == "more_phrases":
            self.phrase_page += 1
        elif status := change_option(self, command):
            self.show_status(status)

    def _say(self, phrase: str) -> None:
        if self.preferences.settings.speak_phrases:
            return self._voice.speak(phrase)
        needs_space = self.typist.session.automatic and needs_space_before(self.typist.session.buffer.before)
        self.typist.type(" " * needs_space + phrase)
        self.open_layer(FIRST_LAYER)
