"""The end of the text, where the spaces and capitals that Foretype has added may still be revised.

It is kept as the keys and picks that made it. Each key adds to those, and the text is written out from them afresh.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from keyboard_app.editing.word_facts import WordFacts
from keyboard_app.editing.writing_out import Entry, write_out
from keyboard_app.prediction.context import last_piece

# More than any address has. It bounds the time that a key takes.
_MOST_ENTRIES = 120
_NO_SPACE = Entry()


@dataclass(frozen=True)
class Provisional:
    # The text before it, which is final.
    settled: str = field(default="", repr=False)
    entries: tuple[Entry, ...] = ()
    shown: str = field(default="", repr=False)
    # Whether a pick in mid-text has taken the user's space after it for its own.
    owes_space: bool = False
    # Whether Backspace has left it short of our last space, which will come back with the next word.
    awaits_space: bool = False

    @staticmethod
    def after(text: str, reach: int = 0) -> "Provisional":
        """With nothing of Foretype's in it. It holds the last `reach` characters, and back from there to a space."""
        start = len(text) - reach
        start -= len(last_piece(text[max(start - _MOST_ENTRIES // 2, 0) : start]))
        return Provisional(text[:start], tuple(typed(text[start:])), text[start:])

    @property
    def text(self) -> str:
        return self.settled + self.shown

    @property
    def has_additions(self) -> bool:
        return any(entry.is_picked or entry.text != entry.plain for entry in self.entries)

    @property
    def last_keys(self) -> str:
        """Those since the last pick or space, as they were typed, whatever has become of them."""
        keys = takewhile(lambda entry: not (entry.is_spaced or entry.text.isspace()), reversed(self.entries))
        return last_piece("".join(entry.plain for entry in reversed(list(keys))))

    def with_keys(self, keys: Sequence[Entry], facts: WordFacts) -> "Provisional":
        entries = (*self.entries, *keys)
        if (self.has_additions or any(key.text != key.plain for key in keys)) and len(entries) <= _MOST_ENTRIES:
            return self.with_entries(entries, facts)
        return Provisional.after(self.text + "".join(key.text for key in keys))

    def replaced_by_pick(self, length: int) -> tuple[tuple[Entry, ...], tuple[Entry, ...]]:
        """The entries that stay if the last `length` characters are replaced, and those that go."""
        kept, gone = list(self.entries), list[Entry]()
        for character in reversed(self.shown[len(self.shown) - length :]):
            while kept and len(kept[-1].text) != 1:
                kept += _letters_of(kept.pop())
            if kept and (character != " " or kept[-1].text == " "):  # A space of ours has no entry.
                gone.insert(0, kept.pop())
        return tuple(kept), tuple(gone)

    def erased(self, facts: WordFacts) -> "Provisional":
        """After Backspace, which takes what is seen to be last."""
        if not self.has_additions:
            return Provisional.after(self.text[:-1])
        left, entries = self.shown[:-1], self._without_last()
        written = write_out(self.settled, entries, facts).text
        if left.endswith(" ") and not written.endswith(" "):
            entries += typed(" ")  # It came with a word that has gone, and is now the user's.
        elif written.endswith(" ") and not left.endswith(" ") and not self.shown[-1].isalnum():
            entries.append(_NO_SPACE)
        written = write_out(self.settled, entries, facts).text
        # While someone rubs out "pdf", "report.pd" must not spring apart. The next key will show what it is.
        shown = written if len(written) <= len(left) else left
        awaits_space = written.endswith(" ") and not shown.endswith(" ")
        return replace(self, entries=tuple(entries), shown=shown, awaits_space=awaits_space)

    def _without_last(self) -> list[Entry]:
        """The entries without what made the last character."""
        *entries, last = self.entries
        while not last.text:
            last = entries.pop()
        if self.shown.endswith(" ") and not last.text.endswith(" "):  # The space is ours.
            return [*entries, replace(last, is_spaced=False)]
        shorter = replace(last, text=last.text[:-1], plain=last.plain[:-1], is_spaced=False)
        return [*entries, shorter] if shorter.text else entries

    def with_entries(self, entries: tuple[Entry, ...], facts: WordFacts) -> "Provisional":
        written = write_out(self.settled, entries, facts)
        settled, shown = written.text[: written.settled_text], written.text[written.settled_text :]
        owes_space = self.owes_space and not settled
        return Provisional(self.settled + settled, entries[written.settled_entries :], shown, owes_space)


def typed(text: str) -> list[Entry]:
    return [Entry(character, character) for character in text]


def _letters_of(entry: Entry) -> list[Entry]:
    plain = entry.plain if len(entry.plain) == len(entry.text) else entry.text
    return list(map(Entry, entry.text, plain))
