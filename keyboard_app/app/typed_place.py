"""Tells what has become of the place of the user's last key, from the readings that follow it."""

from keyboard_app.desktop.protocol import Read, Rect
from keyboard_app.editing.buffer import Buffer
from keyboard_app.language.tokenizer import unfinished_word

_COMPARED = 40


class TypedPlace:
    """Only a change counts. An application may be slow, correct what it gets, or always give wrong places."""

    def __init__(self, typed: Buffer) -> None:
        self.word = unfinished_word(typed.before)
        # The application has taken the caret elsewhere, or changed the text before it.
        self.is_left = False
        # It is scrolled out of view, or behind a screen lock.
        self.is_hidden = False
        self._ending = _ending(typed.before)
        self._has_arrived = self._is_in_view = self._was_in_view = False

    def follow(self, read: Read, believed: Buffer) -> None:
        if read.text and _ending(read.text.before).endswith(self._ending):
            self._ending, self._has_arrived = _ending(read.text.before), True
        elif self._has_arrived and not _ending(believed.before).endswith(self._ending):
            self.is_left = True
        if read.text or read.caret or read.view:  # A busy application gives none of them.
            self._is_in_view = bool(read.caret and (read.view is None or _is_inside(read.caret, read.view)))
            self._was_in_view |= self._is_in_view
        self.is_hidden = read.is_keyboard_taken or (self._was_in_view and not self._is_in_view)


def _ending(text: str) -> str:
    """Applications supply capitals, and browsers keep a last space as a no-break one."""
    return text.casefold().replace("\xa0", " ")[-_COMPARED:]


def _is_inside(caret: Rect, view: Rect) -> bool:
    """Half of its height is enough. After a space at the end of a line, it may be just past the edge."""
    shown = Rect(caret.x - caret.height, caret.y, 2 * caret.height, caret.height).within(view)
    return shown.width > 0 and 2 * shown.height >= caret.height
