"""The automatic spaces and capitals of one place: each key or pick in, the edit that it comes to out."""

from collections import deque
from dataclasses import replace

from keyboard_app.editing.buffer import CHARACTERS_BEFORE, Edit, smallest_edit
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
_COMPARED = 80


class Automatic:
    def __init__(self) -> None:
        self._now = Provisional()
        # When the text is again as it just was, by Backspace or Undo, what was provisional then is so again.
        self._earlier: deque[Provisional] = deque(maxlen=_STATES_KEPT)

    @property
    def has_additions(self) -> bool:
        return self._now.has_additions

    @property
    def last_keys(self) -> str:
        return self._now.last_keys

    def length_of_last(self, keys: int) -> int:
        """How much of the text these many keys have made, with our spaces among and after them."""
        places = [place for place, character in enumerate(self._now.shown) if character != " "]
        return len(self._now.shown) - places[-keys]

    def forget(self) -> None:
        """Unless something is provisional, keeps only whether a phrase would need a space before it."""
        self._earlier.clear()
        if not self._now.has_additions:
            last = self._now.text[-1:]
            self._now = Provisional.after("x" if last.isalnum() else last)

    def move_to(self, before: str) -> None:
        """An application may have changed a capital or a quote, and that makes it no other text."""
        end = comparable(before[-_COMPARED:])
        states = (self._now, *reversed(self._earlier))
        known = next((state for state in states if comparable(state.text[-_COMPARED:]) == end), None)
        self._become(
            _following(known, before)
            if known and known.has_additions and len(before) >= len(known.shown)
            else Provisional.after(before)
        )

    def reveal(self, before: str) -> None:
        """More of the same text can be seen."""
        if self._now.has_additions and len(before) >= len(self._now.shown):
            self._now = _following(self._now, before)
        else:
            self.move_to(before)

    def type(self, text: str, small: str, facts: WordFacts) -> Edit:
        new = self._now.with_keys([Entry(text, small)] if small else typed(text), facts)
        # Another application has had the key already, so it may have to be taken back too.
        edit = self._edit_to(new)
        if not self._can_reach(new) or not (is_countable(text) or (not edit.delete and edit.insert.startswith(text))):
            new = Provisional.after(self._now.text + text)
        return self._go_to(new)

    def erase(self, facts: WordFacts) -> Edit:
        new = self._now.erased(facts)
        if not self._can_reach(new):
            new = Provisional.after(self._now.text[:-1])
        edit = self._edit_to(new)
        if new.has_additions:
            self._become(new)
        else:
            self.move_to(new.text)
        return edit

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
        return replace(self._go_to(new), delete_after=tail + steps_over_space)

    def _can_reach(self, new: Provisional) -> bool:
        """Applications disagree on how to delete some characters, so those are never typed again."""
        text = self._now.text
        return is_countable(text[len(text) - self._edit_to(new).delete :])

    def _edit_to(self, new: Provisional) -> Edit:
        same = max(min(len(self._now.settled), len(new.settled)) - 1, 0)
        return smallest_edit(self._now.text[same:], new.text[same:])

    def _go_to(self, new: Provisional) -> Edit:
        edit = self._edit_to(new)
        self._become(new)
        return edit

    def _become(self, new: Provisional) -> None:
        self._earlier.append(self._now)
        self._now = replace(new, settled=new.settled[-CHARACTERS_BEFORE:])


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
