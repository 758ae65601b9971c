"""The settings window. Every control is a large button, and changes show at once."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QWidget,
)

from keyboard_app.errors import ForetypeError
from keyboard_app.personal.settings import FONT_SIZES, SLOT_COUNTS
from keyboard_app.resources import LANGUAGES
from keyboard_app.ui.dialogs import tell
from keyboard_app.ui.preferences import Preferences


class SettingsDialog(QDialog):
    def __init__(self, preferences: Preferences, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Settings")
        self._preferences = preferences
        self._numbers: dict[str, QLabel] = {}
        self._choices: list[tuple[QPushButton, str, object]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(22, 20, 22, 18)
        self._grid.setHorizontalSpacing(24)
        self._grid.setVerticalSpacing(14)

        self._model_file = _button("Model file…", "Language: open a model file")
        self._model_file.setCheckable(True)
        self._model_file.clicked.connect(self._open_model)
        self._add_choice("Language", "model", {name: code for code, name in LANGUAGES.items()})
        self._add_row("", [self._model_file])
        self._add_number("Text size", "font_size", FONT_SIZES)
        self._add_number("Suggestions shown", "suggestions", SLOT_COUNTS)
        self._add_choice("Colours", "theme", {"System": "system", "Light": "light", "Dark": "dark"})
        self._add_choice("Swear words and slurs", "allow_offensive", {"Never suggest": False, "Suggest": True})

        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        self._grid.addWidget(buttons, self._grid.rowCount(), 0, 1, 2)
        preferences.changed.connect(self._show_settings)
        self._show_settings()

    def _add_number(self, label: str, key: str, choices: range) -> None:
        def step(by: int) -> None:
            if (value := getattr(self._preferences.settings, key) + by) in choices:
                self._preferences.change(**{key: value})

        less, more = _button("−", f"{label}: less"), _button("+", f"{label}: more")
        less.clicked.connect(lambda: step(-1))
        more.clicked.connect(lambda: step(1))
        self._numbers[key] = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self._add_row(label, [less, self._numbers[key], more])

    def _add_choice(self, label: str, key: str, values: Mapping[str, object]) -> None:
        buttons: list[QWidget] = []
        for text, value in values.items():
            button = _button(text, f"{label}: {text}")
            button.setCheckable(True)
            button.clicked.connect(partial(self._choose, key, value))
            self._choices.append((button, key, value))
            buttons.append(button)
        self._add_row(label, buttons)

    def _add_row(self, label: str, controls: list[QWidget]) -> None:
        line = QHBoxLayout()
        line.setSpacing(6)
        for control in controls:
            line.addWidget(control, 1)
        row = self._grid.rowCount()
        self._grid.addWidget(QLabel(label), row, 0)
        self._grid.addLayout(line, row, 1)

    def _choose(self, key: str, value: object, _checked: bool = False) -> None:
        try:
            self._preferences.change(**{key: value})
        except ForetypeError as error:
            self._show_settings()
            tell(self, str(error))

    def _open_model(self) -> None:
        self._show_settings()  # The click has toggled the button, though nothing is chosen yet.
        kinds = "Foretype models (*.msgpack);;All files (*)"
        if name := QFileDialog.getOpenFileName(self, "Open a model", str(Path.home()), kinds)[0]:
            self._choose("model", name)

    def _show_settings(self) -> None:
        settings = self._preferences.settings
        own_file = settings.model not in LANGUAGES
        self._model_file.setChecked(own_file)
        self._model_file.setText(Path(settings.model).name.replace("&", "&&") if own_file else "Model file…")
        for key, label in self._numbers.items():
            label.setText(str(getattr(settings, key)))
        for button, key, value in self._choices:
            button.setChecked(getattr(settings, key) == value)


def _button(text: str, name: str) -> QPushButton:
    button = QPushButton(text, autoDefault=False)
    button.setAccessibleName(name)
    button.setMinimumHeight(44)
    return button
