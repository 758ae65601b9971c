"""The automatic spaces and capitals of one place: each key or pick in, the edit that it comes to out."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

import regex

from keyboard_app.editing.buffer import CHARACTERS_BEFORE, Buffer, Edit, smallest_edit
from keyboard_app.editing.candidates import Candidate
from keyboard_app.editing.provisional import Provisional, typed
from keyboard_app.editing.realigning import comparable
from keyboard_app.editing.spacing import refuses_space_before
from keyboard_app.editing.strokes import is_countable
from keyboard_app.editing.word_facts import WordFacts
from keyboard_app.editing.writing_out import Entry
from keyboard_app.language.letters import capitalise, lower
from keyboard_app.language.sentence_starts import starts_sentence

# Enough to rub out a long wrong word letter by letter, having typed it so.
_STATES_KEPT = 60
_COMPARED, _SHAPE_KEPT = 60, 20


class _State(NamedTuple):
    end: Provisional
    # How the text after the caret began.
    after: str


class Automatic:
    def __init__(self) -> None:
        self._now = Provisional()
        # When the text is again as it just was, by Backspace or Undo, what was provisional then is so again.
        self._earlier: deque[_State] = deque(maxlen=_STATES_KEPT)

    @property
    def has_additions(self) -> bool:
        return self._now.has_additions

    @property
    def awaits_space(self) -> bool:
        return self._now.awaits_space

    @property
    def last_keys(self) -> str:
        return self._now.last_keys

    def length_of_last(self, keys: int) -> int:
        """How much of the text these many keys have made, with our spaces among and after them."""
        places = [place for place, character in enumerate(self._now.shown) if character != " "]
        return len(self._now.shown) - places[-keys]

    def remember(self, after: str) -> None:
        self._earlier.append(_State(self._now, after[:_COMPARED]))

    def forget(self) -> None:
        """Unless something is provisional, keeps only where the last spaces are, which a phrase needs to know."""
        self._earlier.clear()
        if not self._now.has_additions:
            self._now = Provisional.after(regex.sub(r"[^\s(]", "x", self._now.text[-_SHAPE_KEPT:]))

    def move_to(self, buffer: Buffer) -> None:
        """An application may have changed a capital or a quote, and that makes it no other text."""
        before, ending = buffer.before, comparable(buffer.before[-_COMPARED:])
        here = (state.end for state in reversed(self._earlier) if state.after == buffer.after[:_COMPARED])
        known = next((end for end in here if comparable(end.text[-_COMPARED:]) == ending), None)
        is_resumed = known and known.has_additions and len(before) >= len(known.shown)
        self._now = _following(known, before) if known and is_resumed else Provisional.after(before)

    def reveal(self, buffer: Buffer) -> None:
        """More of the same text can be seen."""
        if self._now.has_additions and len(buffer.before) >= len(self._now.shown):
            self._now = _following(self._now, buffer.before)
        else:
            self.move_to(buffer)

    def type(self, text: str, small: str, facts: WordFacts) -> Edit:
        new = self._now.with_keys([Entry(text, small)] if small else typed(text), facts)
        edit = self._edit_to(new)
        # Another application has had the key already, so that may have to be taken back too.
        retypes_key = edit.delete or not edit.insert.startswith(text)
        if not is_countable(self._deleted_by(edit) + (text if retypes_key else "")):
            return self._go_to(Provisional.after(self._now.text + text))
        if new.owes_space and self._deleted_by(edit).count(" ") > edit.insert.count(" ") and text != "\n":
            return replace(self._go_to(replace(new, owes_space=False)), insert_after=" ")
        return self._go_to(new)

    def erase(self, after: str, facts: WordFacts) -> Edit:
        new = self._now.erased(facts)
        if not is_countable(self._deleted_by(self._edit_to(new))):
            new = Provisional.after(self._now.text[:-1])
        edit = self._go_to(new)
        if not new.has_additions:
            self.move_to(Buffer(new.text, after))
        return edit if edit.delete else Edit(delete=1)  # There may be text that we have not seen.

    def pick(self, candidate: Candidate, after: str, facts: WordFacts, *, spaced: bool, own_case: bool) -> Edit:
        """`own_case` says that the user has chosen its letter case, with Shift."""
        length, tail = candidate.replaces
        if length > len(self._now.shown):
            self._now = Provisional.after(self._now.text, length)
        kept, gone = self._now.replaced_by_pick(length)
        after = after[tail:]
        text, is_spaced = candidate.text, spaced and not refuses_space_before(after)
        entry = Entry(text, text, is_picked=True, is_begun=bool(gone), is_spaced=is_spaced, is_bare=not spaced)
        if not own_case:
            start = self._now.text[: len(self._now.text) - length]
            entry = _with_our_capital(entry, candidate, gone, start, kept, facts.language)
        new = self._now.with_entries((*kept, entry), facts)
        steps_over_space = after.startswith(" ") and new.shown.endswith(" ") and not candidate.text.endswith(" ")
        new = replace(new, owes_space=new.owes_space or steps_over_space)
        return replace(self._go_to(new), delete_after=tail + steps_over_space)

    def _deleted_by(self, edit: Edit) -> str:
        """Applications disagree on how to delete some characters, so no revision may take those back."""
        text = self._now.text
        return text[len(text) - edit.delete :]

    def _edit_to(self, new: Provisional) -> Edit:
        same = max(min(len(self._now.settled), len(new.settled)) - 1, 0)
        return smallest_edit(self._now.text[same:], new.text[same:])

    def _go_to(self, new: Provisional) -> Edit:
        edit = self._edit_to(new)
        self._now = replace(new, settled=new.settled[-CHARACTERS_BEFORE:])
        return edit


def _following(state: Provisional, before: str) -> Provisional:
    return replace(state, settled=before[: len(before) - len(state.shown)])


def _with_our_capital(
    entry: Entry, candidate: Candidate, gone: tuple[Entry, ...], before: str, kept: tuple[Entry, ...], language: str
) -> Entry:
    """Marks the capitals that the user has not typed, and adds the one that a new sentence needs."""
    if any(letter.plain.isupper() for letter in gone):
        return entry
    was_raised = bool(gone) and gone[0].text != gone[0].plain
    # As in "at 12.th". After a pick the space was there to see, and the small letter was the user's choice.
    lacks_space = bool(gone) and bool(before[-1:].strip()) and not any(each.is_spaced for each in kept[-2:])
    is_raised = was_raised or (
        lacks_space and not entry.is_bare and before[-1] in ".!?" and starts_sentence(before, language)
    )
    plain = lower(entry.text, language) if candidate.is_one_word and entry.text.isalpha() else entry.text
    return replace(entry, text=capitalise(entry.text, language) if is_raised else entry.text, plain=plain)
