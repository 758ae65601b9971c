"""Joins a writing pad to the settings, the personal words and the voice."""

from functools import partial

from PySide6.QtCore import QObject

from keyboard_app.editing.buffer import CHARACTERS_BEFORE
from keyboard_app.editing.sentences import NewSentences, sentences
from keyboard_app.ui.preferences import Preferences
from keyboard_app.ui.voice import Voice
from keyboard_app.ui.widgets.word_menu import show_word_menu
from keyboard_app.ui.writing.pad import WritingPad

_KEYS_BETWEEN_LOOKS = 1000


class PadHelp(QObject):
    """Text is learned when it is finished: saved, copied, sent, or left far behind the caret.

    What was opened, pasted or typed in private mode is marked as known first, and so never is.
    """

    def __init__(self, preferences: Preferences, pad: WritingPad) -> None:
        super().__init__(pad)
        self._preferences, self._pad = preferences, pad
        self._sentences = NewSentences()
        self._learning = preferences.settings.learning
        self._keys = 0
        self.voice = Voice(preferences, pad.session)
        self.voice.follow(pad.bar)
        pad.bar.right_clicked.connect(partial(show_word_menu, preferences, pad))
        pad.text_set.connect(self._start_from)
        pad.privacy_changed.connect(self.finish)
        pad.box.pasted.connect(self._pass_over)
        pad.box.copied.connect(self.learn)
        pad.box.typed.connect(self._count_key)
        preferences.memory.edited.connect(self._refresh)
        preferences.memory.erased.connect(lambda: self._pass_over(pad.box.text()))
        preferences.changed.connect(self._use_settings)
        self._use_settings()

    @property
    def is_learning(self) -> bool:
        return self._preferences.learns_from(self._pad.session)

    def finish(self) -> None:
        self.learn(self._pad.box.text())

    def learn(self, text: str) -> None:
        known, memory, wanted = self._sentences, self._preferences.memory, self.is_learning

        def job() -> None:
            if (runs := known.take(text)) and wanted:
                memory.words.learn("\n".join(runs))

        memory.in_background(job)

    def _start_from(self, text: str) -> None:
        self._sentences = NewSentences()
        self._pass_over(text)

    def _pass_over(self, text: str) -> None:
        self._preferences.memory.in_background(partial(self._sentences.take, text))

    def _count_key(self) -> None:
        """The predictor sees the last 2,000 characters by itself. A name from before them must be learned."""
        self._keys += 1
        if self._keys % _KEYS_BETWEEN_LOOKS == 0:
            before = self._pad.box.text_before(4 * CHARACTERS_BEFORE)
            behind = before[: -CHARACTERS_BEFORE // 2]
            whole = sentences(behind)[len(before) == 4 * CHARACTERS_BEFORE : -1]
            self.learn(behind[behind.find(whole[0]) : behind.rfind(whole[-1]) + len(whole[-1])] if whole else "")

    def _use_settings(self) -> None:
        if self._learning != self._preferences.settings.learning:
            self._pass_over(self._pad.box.text())
            self._learning = self._preferences.settings.learning
        self._preferences.configure(self._pad.session)
        self._pad.use_settings(self._preferences.settings)

    def _refresh(self) -> None:
        self._pad.bar.show_offer(self._pad.session.offer())
