"""Turns edits into key presses for another application."""

import sys

import regex

from keyboard_app.editing.buffer import Buffer, Edit
from keyboard_app.keys import BACKSPACE, DELETE, LEFT, Chord, Stroke

# Applications disagree on how many Backspaces an emoji or a letter with a separate mark takes.
_ONE_PRESS_EACH = regex.compile(r"[^\p{M}\p{Cf}\U00010000-\U0010ffff]*")
_LAST_WORD = regex.compile(r"(?r)(?:[\w'’]+|[^\w\s]+)?[^\S\n]*\Z")


def strokes_for(edit: Edit, maybe_selected: bool) -> list[Stroke]:
    """A browser selects its own completion, and the first Backspace would take only that. A letter replaces it."""
    strokes: list[Stroke] = ["q", BACKSPACE] if edit.delete and maybe_selected else []
    strokes += [BACKSPACE] * edit.delete + [DELETE] * edit.delete_after
    if text := edit.insert + edit.insert_after:
        strokes.append(text)
    return strokes + [LEFT] * len(edit.insert_after)


def is_countable(text: str) -> bool:
    return _ONE_PRESS_EACH.fullmatch(text) is not None


def last_word(buffer: Buffer) -> str:
    """What delete-word takes: the last word with the spaces after it. Empty if its start has not been seen."""
    match = _LAST_WORD.search(buffer.before)
    word = match[0] if match and match[0] else buffer.before[-1:]
    return "" if buffer.partial and word == buffer.before else word


def delete_word_key(terminal: bool) -> Chord:
    if terminal:
        return Chord("w", frozenset({"ctrl"}))
    return Chord("backspace", frozenset({"alt" if sys.platform == "darwin" else "ctrl"}))


def pastes(chord: Chord) -> bool:
    return chord.key in ("v", "insert")


def deletes(chord: Chord, terminal: bool) -> bool:
    """Whether it may delete text, as cut, undo and redo do, and in a terminal the shell's own keys."""
    return chord.key in ("backspace", "delete", "x", "z", "y") or (terminal and chord.key in tuple("cdhkuw"))


def may_select(chord: Chord) -> bool:
    return chord.key == "a" or ("shift" in chord.modifiers and chord.key not in ("enter", "tab"))
