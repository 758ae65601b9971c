"""What is spoken, and when."""

from PySide6.QtCore import QObject

from keyboard_app.editing.sentences import just_finished
from keyboard_app.editing.session import Session
from keyboard_app.ui.preferences import Preferences
from keyboard_app.ui.widgets.suggestion_bar import SuggestionBar


class Voice(QObject):
    """Silent wherever the session is not trusted: a password field, private mode or an unknown field."""

    def __init__(self, preferences: Preferences, session: Session) -> None:
        super().__init__()
        self._preferences, self._session = preferences, session
        session.on_written = self._written

    def follow(self, bar: SuggestionBar) -> None:
        bar.pointed.connect(self._pointed)

    def speak(self, text: str) -> None:
        self._say(text, interrupt=True)

    def speak_or_stop(self, text: str) -> None:
        if self._preferences.speaker.is_speaking:
            self._preferences.speaker.stop()
        elif self._session.is_trusted:
            self.speak(text)
        else:
            self._preferences.failed.emit("What you type here may be secret, so it is not spoken.")

    def _written(self, old: str, new: str) -> None:
        unit = self._preferences.settings.speak_typing
        if unit != "off" and self._session.is_trusted and (text := just_finished(old, new, unit)):
            self._say(text, interrupt=False)

    def _pointed(self, word: str) -> None:
        if self._preferences.settings.speak_suggestions and self._session.is_trusted:
            self._say(word, interrupt=True)

    def _say(self, text: str, interrupt: bool) -> None:
        self._preferences.speaker.say(text, self._preferences.predictor.language, interrupt=interrupt)
