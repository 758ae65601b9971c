"""Opens the larger dialogs. Each is imported only then, which keeps the start quick and the memory small."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from keyboard_app.access.commands import Dialog
from keyboard_app.app.core import Core
from keyboard_app.translation import tr


def open_settings(core: Core, parent: QWidget | None = None) -> QDialog:
    from keyboard_app.ui.settings.dialog import SettingsDialog

    return SettingsDialog.open_one(core, parent)


def open_words(core: Core, parent: QWidget | None = None) -> QDialog:
    from keyboard_app.ui.words.dialog import WordsDialog

    return WordsDialog.open_one(core, parent)


def open_dialog(which: Dialog, core: Core, parent: QWidget | None = None) -> QDialog:
    return {Dialog.SETTINGS: open_settings, Dialog.WORDS: open_words, Dialog.PHRASES: _open_phrases}[which](
        core, parent
    )


def _open_phrases(core: Core, parent: QWidget | None) -> QDialog:
    from keyboard_app.ui.words.dialog import WordsDialog

    return WordsDialog.open_one(core, parent, page=tr("Phrases"))


def open_write_like_me(core: Core, parent: QWidget, paths: Sequence[Path]) -> None:
    from keyboard_app.ui.words.write_like_me import WriteLikeMe

    WriteLikeMe(core, paths, parent).show()
