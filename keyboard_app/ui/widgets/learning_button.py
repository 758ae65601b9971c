"""The small button, under the text or the list, that shows whether typing is being learned."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton


class LearningButton(QToolButton):
    def __init__(self, focus: Qt.FocusPolicy) -> None:
        super().__init__()
        self.setFocusPolicy(focus)

    def show_state(self, is_learning: bool) -> None:
        if self.text() != (text := "● Learning" if is_learning else "○ Not learning"):
            self.setText(text)
            self.setAccessibleName(text[2:])
