"""A text box that speaks the session's language: buffers out, edits in."""

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from keyboard_app.editing.buffer import CHARACTERS_AFTER, CHARACTERS_BEFORE, Buffer, Edit
from keyboard_app.ui.widgets.dialogs import dropped_files
from keyboard_app.ui.writing.soft_breaks import BREAK, add_breaks, remove_breaks, shown_length

_KEEP_ANCHOR = QTextCursor.MoveMode.KeepAnchor
_COMMAND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier
_ALT_GR = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier  # As Windows reports it.


class TextBox(QPlainTextEdit):
    """Keys that type text are only announced: whoever listens answers with `apply`."""

    typed = Signal(str)
    erased = Signal()
    tab_pressed = Signal()
    # The text or the caret changed other than through `apply`.
    moved = Signal()
    pasted = Signal(str)
    copied = Signal(str)
    files_dropped = Signal(list)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Your text")
        self.setAccessibleDescription("Tab takes the first suggestion. F6 or Shift+Tab leaves the text.")
        self.setPlaceholderText("Start typing, or pick a word below.")
        self.setTabChangesFocus(True)
        self.setCursorWidth(2)
        self.document().setDocumentMargin(14)
        self.setPlainText("")  # Or Undo would take the margin away.
        self._applying = False
        self._caret = 0
        self._in_word = False
        self.textChanged.connect(self._announce_move)
        self.selectionChanged.connect(self._announce_move)
        self.cursorPositionChanged.connect(self._announce_move)

    def text(self) -> str:
        # toPlainText would turn no-break spaces into plain ones.
        return remove_breaks(self.document().toRawText().replace("\u2029", "\n"))

    def set_text(self, text: str, caret: int | None = None) -> None:
        self.setPlainText(add_breaks(text))
        last = self.document().characterCount() - 1
        self._move_caret(last if caret is None else max(0, min(caret, last)))
        self.ensureCursorVisible()

    def buffer(self) -> Buffer:
        """The text on either side of the caret, or of the selection that typing would replace."""
        end = self.textCursor().selectionEnd()
        after = remove_breaks(self._shown(end, end + 2 * CHARACTERS_AFTER))
        return Buffer(self.text_before(CHARACTERS_BEFORE), after[:CHARACTERS_AFTER])

    def text_before(self, characters: int) -> str:
        start = self.textCursor().selectionStart()
        # Twice as far, because an emoji takes two positions.
        return remove_breaks(self._shown(start - 2 * characters - 20, start))[-characters:]

    def apply(self, edit: Edit) -> None:
        """Make the edit one step of undo. The letters of one word share a step."""
        cursor = self.textCursor()
        is_letter = edit == Edit(insert=edit.insert) and len(edit.insert) == 1 and edit.insert.isalnum()
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        if edit.delete:
            start -= shown_length(self._shown(start - 4 * edit.delete - 4, start)[::-1], edit.delete)
        if edit.delete_after:
            end += shown_length(self._shown(end, end + 4 * edit.delete_after + 4), edit.delete_after)
        self._applying = True
        if is_letter and self._in_word:
            cursor.joinPreviousEditBlock()
        else:
            cursor.beginEditBlock()
        cursor.setPosition(start)
        cursor.setPosition(end, _KEEP_ANCHOR)
        cursor.insertText(edit.insert + edit.insert_after)
        cursor.endEditBlock()
        self._move_caret(cursor.position() - shown_length(edit.insert_after, len(edit.insert_after)))
        self._applying = False
        self._in_word = is_letter

    def end_undo_step(self) -> None:
        self._in_word = False

    def event(self, event: QEvent) -> bool:
        # Qt would spend Tab on moving the focus before keyPressEvent saw it.
        is_press = event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Tab and not event.modifiers():
            if not event.isAutoRepeat():  # A slow hand must not take word after word.
                self.tab_pressed.emit()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text, key, modifiers = event.text().replace("\r", "\n"), event.key(), event.modifiers()
        is_command = modifiers & _COMMAND and modifiers & _ALT_GR != _ALT_GR
        if text and not is_command and (text == "\n" or (text >= " " and text != "\x7f")):
            self.typed.emit(text)
            return
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copied.emit(self.createMimeDataFromSelection().text())
        if key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
            self._step_over_break(-1 if key == Qt.Key.Key_Backspace else 1)
            size = self.document().characterCount()
            super().keyPressEvent(event)
            if self.document().characterCount() < size:
                self.erased.emit()
        else:
            super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        """Dead keys and input methods type through the session too."""
        if event.commitString() and not event.preeditString() and not event.replacementLength():
            self._applying = True
            super().inputMethodEvent(QInputMethodEvent())
            self._applying = False
            self.typed.emit(event.commitString())
        else:
            super().inputMethodEvent(event)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or bool(dropped_files(source))

    def insertFromMimeData(self, source: QMimeData) -> None:
        if paths := dropped_files(source):
            self.files_dropped.emit(paths)
        elif source.hasText():
            self.pasted.emit(source.text())
            cursor = self.textCursor()
            cursor.beginEditBlock()
            cursor.insertText(add_breaks(source.text()))
            cursor.endEditBlock()
            self.setTextCursor(cursor)

    def createMimeDataFromSelection(self) -> QMimeData:
        cursor = self.textCursor()
        # Made by Qt: the clipboard outlives the interpreter, and freeing an object of Python's then crashes.
        data = QPlainTextEdit().createMimeDataFromSelection()
        data.setText(remove_breaks(self._shown(cursor.selectionStart(), cursor.selectionEnd())))
        return data

    def _shown(self, start: int, end: int) -> str:
        cursor = QTextCursor(self.document())
        cursor.setPosition(max(start, 0))
        cursor.setPosition(min(end, self.document().characterCount() - 1), _KEEP_ANCHOR)
        return cursor.selectedText().replace("\u2029", "\n")

    def _move_caret(self, position: int, *, select: bool = False) -> None:
        cursor = self.textCursor()
        cursor.setPosition(position, _KEEP_ANCHOR if select else QTextCursor.MoveMode.MoveAnchor)
        self.setTextCursor(cursor)

    def _step_over_break(self, direction: int) -> None:
        cursor = self.textCursor()
        far_side = cursor.position() + direction * len(BREAK)
        if not cursor.hasSelection() and self._shown(*sorted((cursor.position(), far_side))) == BREAK:
            self._move_caret(far_side)

    def _announce_move(self) -> None:
        cursor = self.textCursor()
        previous, position = self._caret, cursor.position()
        self._caret = position
        if self._applying:
            return
        self._in_word = False
        # Typing inside a soft break would make it real, so the caret never rests there.
        for start in (position - 1, position - 2):
            if self._shown(start, start + len(BREAK)) == BREAK:
                onward = previous == start or (position == start + 2 and previous != start + len(BREAK))
                self._move_caret(start + len(BREAK) * onward, select=cursor.hasSelection())
        self.moved.emit()
