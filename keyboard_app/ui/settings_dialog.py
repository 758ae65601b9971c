"""The settings window. Changes show at once."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QDialogButtonBox, QFormLayout, QSpinBox, QWidget

from keyboard_app.personal.settings import FONT_SIZES, SLOT_COUNTS, THEMES
from keyboard_app.ui.preferences import Preferences

_TARGET_HEIGHT = 36


class SettingsDialog(QDialog):
    def __init__(self, preferences: Preferences, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Settings")
        self._preferences = preferences
        self._form = QFormLayout(self)
        self._form.setContentsMargins(20, 20, 20, 16)
        self._form.setSpacing(12)
        settings = preferences.settings

        self.font_size = self._number("&Text size", "font_size", FONT_SIZES)
        self.suggestions = self._number("&Number of suggestions", "suggestions", SLOT_COUNTS)

        self.theme = QComboBox()
        self.theme.addItems(["Same as the system", "Light", "Dark"])
        self.theme.setCurrentIndex(THEMES.index(settings.theme))
        self.theme.currentIndexChanged.connect(lambda index: preferences.change(theme=THEMES[index]))
        self._add("C&olours", self.theme)

        self.offensive = QCheckBox("Suggest &swear words and slurs")
        self.offensive.setAccessibleName("Suggest swear words and slurs")
        self.offensive.setChecked(settings.allow_offensive)
        self.offensive.toggled.connect(lambda allowed: preferences.change(allow_offensive=allowed))
        self._form.addRow(self.offensive)

        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        self._form.addRow(buttons)

    def _number(self, label: str, key: str, choices: range) -> QSpinBox:
        box = QSpinBox()
        box.setRange(choices[0], choices[-1])
        box.setValue(getattr(self._preferences.settings, key))
        box.valueChanged.connect(lambda value: self._preferences.change(**{key: value}))
        self._add(label, box)
        return box

    def _add(self, label: str, control: QWidget) -> None:
        control.setAccessibleName(label.replace("&", ""))
        control.setMinimumHeight(_TARGET_HEIGHT)
        self._form.addRow(label, control)
