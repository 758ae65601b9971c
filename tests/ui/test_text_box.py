"""The text box always shows its editor's text, since that is what gets saved."""

import random

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAccessible, QDropEvent, QInputMethodEvent, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from keyboard_app.app.document_editor import Clip, DocumentEditor
from keyboard_app.ui.writing.positions import BREAK, to_show
from keyboard_app.ui.writing.text_box import TextBox, mime_data
from tests.support.core import start_core

PIECES = [
    "a",
    "word ",
    "\n",
    "\r\n",
    "😀",
    "\u2028",
    "\u2029",
    "\xa0",
    "\ufeff",
    "\ufffe",
    "\ufdd0",
    "\u206f",
    "e\u0301",
]
KEYS = [Qt.Key_Backspace, Qt.Key_Delete, Qt.Key_Left, Qt.Key_Right, Qt.Key_Up, Qt.Key_Down, Qt.Key_Home, Qt.Key_End]
SHORTCUTS = [Qt.Key_Z, Qt.Key_Y, Qt.Key_X, Qt.Key_C, Qt.Key_V, Qt.Key_A]


@pytest.fixture
def core(profile, english_model):
    return start_core(profile, english_model, on_disk=False, spelling=False)


@pytest.fixture
def shown(qapp, core):
    editor = DocumentEditor(core)
    box = TextBox(editor)
    box.show()
    yield editor, box
    box.hide()


def visible(text):
    """Soft breaks and real ones look the same."""
    return text.replace(BREAK, "").replace("\n", "")


def compose(box, preedit="", commit="", replace=0):
    event = QInputMethodEvent(preedit, [])
    event.setCommitString(commit, -replace, replace)
    QApplication.sendEvent(box, event)


@pytest.mark.parametrize("seed", range(12))
def test_the_box_and_the_editor_hold_the_same_text_and_caret(shown, seed):
    (editor, box), rng = shown, random.Random(seed)

    def some_text():
        return "".join(rng.choice(PIECES) * rng.choice([1, 1, 1, 3, 900]) for _ in range(rng.randint(0, 4)))

    def near_a_break():
        cursor = box.textCursor()
        cursor.setPosition(box.document().findBlockByNumber(rng.randrange(box.blockCount())).position())
        box.setTextCursor(cursor)

    actions = [
        lambda: QTest.keyClick(
            box, rng.choice(KEYS), rng.choice([Qt.NoModifier, Qt.ShiftModifier, Qt.ControlModifier])
        ),
        lambda: QTest.keyClick(box, rng.choice(KEYS[:2])),
        lambda: QTest.keyClick(box, rng.choice(SHORTCUTS), Qt.ControlModifier),
        lambda: QTest.keyClicks(box, "ab "),
        lambda: box.insertFromMimeData(mime_data(Clip(some_text()))),
        lambda: (compose(box, preedit="k"), compose(box, commit=rng.choice(["", "😀", "é"]))),
        near_a_break,
    ]
    editor.load(some_text() + "one two " * 600)
    for _ in range(120):
        rng.choice(actions)()
        assert visible(box.document().toRawText()) == visible(to_show(editor.text.text()))
        before = QTextCursor(box.document())
        before.setPosition(box.textCursor().selectionStart(), QTextCursor.KeepAnchor)
        assert visible(before.selectedText()) == visible(to_show(editor.text.text(0, editor.caret)))
        assert box.blockCount() > editor.text.text().count("\n")


def test_an_input_method_can_replace_what_it_typed(shown):
    editor, box = shown
    compose(box, commit="cafe", preedit="x")
    compose(box, commit="é", replace=1)
    assert box.toPlainText() == editor.text.text() == "café"


def test_a_click_while_composing_leaves_the_text_alone(shown):
    editor, box = shown
    editor.load(text := "\ufeff" + "word " * 1500, 1)
    compose(box, preedit="ka")
    QTest.mouseClick(box.viewport(), Qt.LeftButton)
    assert (editor.text.text(), editor.is_modified) == (text, False)


def test_an_assistive_tool_can_edit_the_text(shown):
    editor, box = shown
    editor.load("one 😀 two\nthree")
    QAccessible.queryAccessibleInterface(box).editableTextInterface().replaceText(7, 10, "four\nfive")
    assert box.toPlainText() == editor.text.text() == "one 😀 four\nfive\nthree"
    QAccessible.queryAccessibleInterface(box).setText(QAccessible.Value, "new")
    assert box.toPlainText() == editor.text.text() == "new"


def test_private_text_that_is_copied_or_dropped_stays_out_of_the_draft(shown, core):
    editor, box = shown
    QTest.keyClicks(box, "It is ")
    core.settings.change(private=True)
    QTest.keyClicks(box, "Wombleton")
    core.settings.change(private=False)
    for key in (Qt.Key_A, Qt.Key_X, Qt.Key_V):
        QTest.keyClick(box, key, Qt.ControlModifier)
    data = QApplication.clipboard().mimeData()
    box.dropEvent(QDropEvent(QPointF(1, 1), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier))
    assert (box.toPlainText(), editor.draft(None).text) == ("It is Wombleton" * 2, "It is " * 2)
