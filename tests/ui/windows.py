"""Finding one's way in the windows."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from keyboard_app.ui.words.dialog import WordsDialog


def press(parent, name):
    QTest.qWait(1)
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
