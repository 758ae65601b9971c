"""Finding one's way in the windows."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from keyboard_app.ui.words.dialog import WordsDialog

_LONGEST_CHAIN = 5


def run_pending():
    """What is waiting in the event loop, and what that puts there in turn."""
    for _ in range(_LONGEST_CHAIN):
        QTest.qWait(1)


def press(parent, name):
    run_pending()
    [button] = [b for b in parent.findChildren(QAbstractButton) if b.accessibleName() == name and b.isVisible()]
    button.click()


def learned(window):
    window.core.words.wait()
    QApplication.processEvents()
    return {word.text for word in window.core.words.store.words()}


def open_my_words(window, page):
    window.commands["words"].trigger()
    dialog = window.findChild(WordsDialog)
    press(dialog, f"{page} page")
    return dialog
