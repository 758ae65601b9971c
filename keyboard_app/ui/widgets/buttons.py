"""Buttons that several windows have."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QToolButton

from keyboard_app.app.editor import Editor
from keyboard_app.app.live_settings import LiveSettings
from keyboard_app.translation import tr
from keyboard_app.ui.event_loop import follow_settings, listen


def button(text: str, name: str = "") -> QPushButton:
    """Large enough for a dwell. `name` is for screen readers, where the text is not enough."""
    made = QPushButton(text.replace("&", "&&"), autoDefault=False)
    made.setAccessibleName(name or text)
    made.setMinimumHeight(44)
    made.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)  # On GNOME, IBus then hears a switch here.
    return made


class LearningButton(QToolButton):
    """Shows whether typing is being learned."""

    def __init__(self, editor: Editor, focus: Qt.FocusPolicy) -> None:
        super().__init__()
        self.setFocusPolicy(focus)
        self._editor, self._is_learning = editor, not editor.is_learning
        listen(self, editor.offered, self._show_state)
        self._show_state()

    def _show_state(self) -> None:
        if self._is_learning != self._editor.is_learning:
            self._is_learning = not self._is_learning
            self.setAccessibleName(tr("Learning") if self._is_learning else tr("Not learning"))
            self.setText(f"{'●' if self._is_learning else '○'} {self.accessibleName()}")


class PrivateButton(QToolButton):
    def __init__(self, settings: LiveSettings) -> None:
        super().__init__()
        self._settings = settings
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(tr("Private"))
        self.setToolTip(tr("What you type in Private is not suggested, learned, spoken or backed up."))
        self.clicked.connect(lambda: settings.change(private=self.isChecked()))
        follow_settings(self, settings, {"private"}, self._show_state)

    def _show_state(self) -> None:
        self.setChecked(self._settings.current.private)
        self.setText(tr("Private is on") if self.isChecked() else tr("Private"))
