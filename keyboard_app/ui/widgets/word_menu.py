"""What a right-click on a suggestion offers."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu, QWidget

from keyboard_app.ui.preferences import Preferences


def word_actions(preferences: Preferences, word: str) -> dict[str, Callable[[], None]]:
    """None for a snippet or for several words."""
    memory = preferences.memory
    if len(word.split()) != 1:
        return {}
    return {
        "Forget": lambda: memory.edit(memory.forgetting(word)),
        "Block": lambda: memory.edit(partial(memory.store.block, word)),
    }


def show_word_menu(preferences: Preferences, parent: QWidget, word: str) -> None:
    meanings = {"Forget": "Forget what was learned about “{}”", "Block": "Never suggest “{}”"}
    if actions := word_actions(preferences, word):
        menu = QMenu(parent)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name, run in actions.items():
            menu.addAction(meanings[name].format(word.replace("&", "&&")), run)
        menu.popup(QCursor.pos())
