"""The predictor that the settings ask for, with the person's words and the paragraph model as its layers."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from keyboard_app.app.live_settings import Changed, LiveSettings
from keyboard_app.learning.personal_words import PersonalWords
from keyboard_app.neural.installation import DEFAULT, MODELS, installed
from keyboard_app.prediction.predictor import Predictor
from keyboard_app.profile.settings import Settings
from keyboard_app.profile.setup import Setup
from keyboard_app.translation import tr

if TYPE_CHECKING:
    from keyboard_app.neural.layer import NeuralLayer


class Prediction:
    """`report` is called on any thread."""

    def __init__(self, setup: Setup, settings: LiveSettings, report: Callable[[str], None]) -> None:
        self.predictor, self.personal = setup.predictor, setup.personal
        self._profile, self._store, self._settings, self._report = setup.profile, setup.store, settings, report
        self._neural: NeuralLayer | None = None
        self._layered: tuple[Predictor, str] = self.predictor, ""
        settings.changing.connect(self._open_model)
        settings.changed.connect(self._use_settings)

    def follow_installation(self) -> None:
        """Starts or stops the paragraph model, which another process may have installed or removed."""
        is_wanted = self._settings.current.neural and self.predictor.language == "en"
        name = installed(self._profile) if is_wanted else ""
        if self._layered == (self.predictor, name):
            return
        self._layered = self.predictor, name
        self.close()
        if name:
            from keyboard_app.neural.layer import NeuralLayer

            self._neural = NeuralLayer(self._profile, self.predictor.model, patient=False, failed=self._report)
        self.predictor.use_layers(self.personal, self._neural)

    def first_offer(self) -> str:
        """What to say about the paragraph model, the first time that this is asked in a profile."""
        if self._settings.current.neural_offered or self.predictor.language != "en" or installed(self._profile):
            return ""
        self._settings.change(neural_offered=True)
        return tr(
            "Foretype guesses better if it reads your whole paragraph, on this computer. The download is {size} MB.",
            size=MODELS[DEFAULT].download_megabytes,
        )

    def close(self) -> None:
        if self._neural:
            self._neural.close()
        self._neural = None

    def _open_model(self, new: Settings) -> None:
        if new.model != self._settings.current.model:
            self.predictor = Predictor(new.model)
            self.personal = PersonalWords(self._store, self.predictor.model)

    def _use_settings(self, changed: Changed) -> None:
        settings = self._settings.current
        if changed & {"model", "allow_offensive", "spelling"}:
            self.predictor.allow_offensive, self.predictor.spelling = settings.allow_offensive, settings.spelling
        if changed & {"model", "neural"}:
            self.follow_installation()
