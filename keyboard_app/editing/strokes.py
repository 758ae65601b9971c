"""Turns edits into key presses for another application."""

import sys
from dataclasses import replace

import regex

from keyboard_app.editing.buffer import Buffer, Edit
from keyboard_app.keys import BACKSPACE, DELETE, LEFT, Chord, Stroke, parse_chord

# Applications disagree on how many Backspaces an emoji or a letter with a separate mark takes.
_ONE_PRESS_EACH = regex.compile(r"[^\p{M}\p{Cf}\U00010000-\U0010ffff]*")
_LAST_WORD = regex.compile(r"(?r)(?:[\w'’]+|[^\w\s]+)?[^\S\n]*\Z")
# Every browser takes this for one word, and does so still when it has lost a letter.
_PLAIN_WORD = regex.compile(r"[\p{Lu}\p{Ll}]{2,}")
# A letter that went on with the completion would bring the rest of it back.
_RARE_LETTER = "q"
_COMMAND = "super" if sys.platform == "darwin" else "ctrl"
# Select all, the address bar, a new tab, and the next or previous field.
_SELECTING_ALL = frozenset(map(parse_chord, (f"{_COMMAND}+a", f"{_COMMAND}+l", f"{_COMMAND}+t", "tab", "shift+tab")))


def strokes_for(edit: Edit, maybe_selected: bool) -> list[Stroke]:
    """An address bar selects its own completion, and the first Backspace would take only that, so Delete goes first.

    `maybe_selected` says that Delete can do no harm: what follows the caret is a selection, or nothing at all.
    """
    strokes: list[Stroke] = [DELETE] if edit.delete and maybe_selected else []
    strokes += [BACKSPACE] * edit.delete + [DELETE] * edit.delete_after
    if text := edit.insert + edit.insert_after:
        strokes.append(text)
    return strokes + [LEFT] * len(edit.insert_after)


def strokes_unseen(edit: Edit, typed: str, in_browser: bool, starts_field: bool) -> list[Stroke]:
    """For a field that cannot be read. `typed` is all that is known to lie before the caret.

    No key removes a selected completion and is harmless where there is none. So the word is erased whole, in a way
    that stops at its start in either case, and is typed again. For the first word that way is safe if it
    `starts_field`, or if the field has room for a letter. In a browser that is assumed, for the address bar's sake.
    Elsewhere a completion leaves a letter too many, which is better than to lose one.
    """
    *earlier, word = typed.rpartition("\n")[2].split(" ")
    if not (0 < edit.delete <= len(word) and word[-1].isalpha() and is_countable(word)):
        return strokes_for(edit, False)
    again = replace(edit, delete=0, insert=word[: -edit.delete] + edit.insert)
    if (starts_field or in_browser) and word == typed:
        # The letter replaces a completion. If the field refuses it, the spare Backspace meets the field's start.
        return [_RARE_LETTER, *[BACKSPACE] * (1 + len(word)), *strokes_for(again, False)]
    if earlier and in_browser and _PLAIN_WORD.fullmatch(word):  # Other programs differ in what this shortcut does.
        return [BACKSPACE, delete_word_key(terminal=False), *strokes_for(again, False)]
    return strokes_for(edit, False)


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


def selects_all(chord: Chord) -> bool:
    """Whether what is typed next will be all that its field holds."""
    return chord in _SELECTING_ALL


def may_select(chord: Chord) -> bool:
    return chord.key == "a" or ("shift" in chord.modifiers and chord.key not in ("enter", "tab"))
