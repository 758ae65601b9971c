"""Opens the larger dialogs. Each is imported only then, which keeps the start quick and the memory small."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from keyboard_app.ui.preferences import Preferences


def open_settings(preferences: Preferences, parent: QWidget | None = None) -> QDialog:
    from keyboard_app.ui.settings.dialog import SettingsDialog
    from keyboard_app.ui.widgets.paged_dialog import open_one

    return open_one(SettingsDialog, preferences, parent)


def open_words(preferences: Preferences, parent: QWidget | None = None) -> QDialog:
    from keyboard_app.ui.widgets.paged_dialog import open_one
    from keyboard_app.ui.words.dialog import WordsDialog

    return open_one(WordsDialog, preferences, parent)


def open_write_like_me(preferences: Preferences, parent: QWidget, paths: Sequence[Path]) -> None:
    from keyboard_app.ui.words.write_like_me import WriteLikeMe

    WriteLikeMe(preferences, paths, parent).show()
