"""Speech, in the language being typed."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from keyboard_app.app.prediction import Prediction

if TYPE_CHECKING:
    from keyboard_app.desktop.speech import Speaker


class Speech:
    """`report` is called on any thread."""

    def __init__(self, prediction: Prediction, report: Callable[[str], None]) -> None:
        self._prediction, self._report = prediction, report
        self._speaker: Speaker | None = None

    @property
    def is_speaking(self) -> bool:
        return bool(self._speaker and self._speaker.is_speaking)

    def say(self, text: str, *, interrupt: bool = True) -> None:
        from keyboard_app.desktop.speech import Speaker

        self._speaker = self._speaker or Speaker(self._report)
        self._speaker.say(text, self._prediction.predictor.language, interrupt=interrupt)

    def stop(self) -> None:
        if self._speaker:
            self._speaker.stop()
