"""What is known of the text in another application's field, and of how it got there.

Only keys make a character typed. A reading of the field then shows where that character is, or that it has gone.
"""

from keyboard_app.editing.buffer import CHARACTERS_AFTER, CHARACTERS_BEFORE, Buffer, Edit
from keyboard_app.editing.realigning import comparable, realigned, respelled
from keyboard_app.editing.tracked_text import GAP, Origin, Run, TrackedText

_KEPT_EACH_SIDE = 5000
# How many keys a reading may hold that have not been heard yet.
_MOST_UNHEARD = 80
# Of what was asked for. A full reading can be a little short, where an emoji or a line end counts twice.
_NEARLY_ALL = 0.9


class FieldText:
    def __init__(self) -> None:
        self.text = TrackedText()
        self.caret = 0
        self._is_caret_lost = True
        self._may_be_selected = False
        # Where the keys since the last reading begin.
        self._unread = 0
        # Whether those keys came while the caret was lost. They then wait at the end, for a reading to place them.
        self._is_unplaced = False
        # The text before the caret in the last reading that came too late to be taken in.
        self._glimpsed = ""
        # The text up to here may have been deleted since the last reading.
        self._doubted = 0

    @property
    def is_certain(self) -> bool:
        return not self._doubted

    def lose_caret(self, *, selects: bool = False) -> None:
        self._is_caret_lost = True
        self._may_be_selected |= selects

    def miss_keys(self, *, may_delete: bool) -> None:
        """Keys have done we know not what. Any key deletes a selection."""
        if may_delete or self._may_be_selected:
            self._doubted = len(self.text)
        self._is_caret_lost = True

    def apply(self, edit: Edit, runs: list[Run]) -> None:
        """`runs` hold the text that the edit inserts."""
        known = 0 if self._is_caret_lost else self.caret - (self._unread if self._is_unplaced else 0)
        if self._may_be_selected or edit.delete > known:
            self.text.replace(self.caret - min(edit.delete, known), self.caret, [])
            self.miss_keys(may_delete=True)
            edit = Edit(insert=edit.insert)
        if self._is_caret_lost:
            if self.text:
                self.text.replace(len(self.text), len(self.text), [GAP])
            self.caret = self._unread = len(self.text)
            self._is_caret_lost, self._may_be_selected, self._is_unplaced = False, False, True
            self._glimpsed = ""
        start = self.caret - edit.delete
        self.text.replace(start, self.caret + edit.delete_after, runs)
        self.caret = start + len(edit.insert)
        self._unread = min(self._unread, start)
        self._trim()

    def see(self, real: Buffer, unexplained: Origin) -> TrackedText | None:
        """Takes in a reading, in which text that no key explains gets the origin `unexplained`.

        Returns any text that has left sight without being deleted, as a sent message does.
        """
        gone = None if not self._is_unplaced and self._find_caret(real) else self._realign(real, unexplained)
        self._is_caret_lost = self._may_be_selected = self._is_unplaced = False
        self._unread, self._doubted = self.caret, 0
        self._trim()
        return gone

    def glimpse(self, before: str) -> None:
        """A reading that later keys have overtaken still shows which of the unplaced keys went to this field."""
        self._glimpsed = before

    def drop_unread(self) -> None:
        self.text.exclude(self._unread, self.caret)

    def kept(self, *, is_readable: bool) -> TrackedText:
        """The text at the end. Keys that a readable field never showed may have gone to the next, a password's."""
        text = self._placed() if is_readable else TrackedText(self.text.runs())
        text.exclude(0, self._doubted)
        if is_readable and self._is_unplaced and self._doubted <= self._unread:
            keys, seen = self.text.text(self._unread), self._glimpsed
            if shown := next((length for length in range(len(keys), 0, -1) if seen.endswith(keys[:length])), 0):
                before, cut_short = Run(f"\n{seen[:-shown]}", Origin.OTHER), [GAP] if shown < len(keys) else []
                text.replace(
                    len(text), len(text), [before, *self.text.runs(self._unread, self._unread + shown), *cut_short]
                )
        return text

    def _placed(self) -> TrackedText:
        return TrackedText(self.text.runs(0, self._unread - len(GAP.text) if self._is_unplaced else None))

    def _find_caret(self, real: Buffer) -> bool:
        """The usual case: the text is as we have it."""
        ours, theirs = self.text.text(), real.before + real.after
        start = self.caret - len(real.before)
        if start < 0 or not ours.startswith(theirs, start):
            start = ours.find(theirs)
        if start < 0 or (start and not _is_cut_before(real)):
            return False
        if start + len(theirs) < len(ours) and not _is_cut_after(real):
            return False
        self.caret = start + len(real.before)
        return True

    def _realign(self, real: Buffer, unexplained: Origin) -> TrackedText | None:
        whole, old, unread = real.before + real.after, self._placed(), self.text.runs(self._unread, self.caret)
        # Emptied, apart from any keys that came after the Enter or the click.
        is_emptied = not whole.strip() or self.text.text().endswith((f"\n{whole}", GAP.text + whole))
        aligned = None
        if is_emptied and not self._doubted:
            unread = self.text.runs(len(self.text) - len(whole))
            old.exclude(len(self.text) - len(whole.strip()))
        elif any(run.origin is not Origin.OTHER for run in old.runs()):
            aligned = realigned(
                old, Run(whole, unexplained), cut_before=_is_cut_before(real), cut_after=_is_cut_after(real)
            )
        self.text, start = aligned or (TrackedText([Run(whole, unexplained)]), 0)
        self.caret = start + len(real.before)
        # An earlier reading may have shown these keys before they were heard, and so as someone else's.
        keys = comparable(TrackedText(unread).text())
        place = comparable(real.before).rfind(keys, max(len(real.before) - len(keys) - _MOST_UNHEARD, 0))
        if place >= 0:
            self.text.replace(start + place, start + place + len(keys), respelled(unread, real.before[place:]))
        return None if aligned or self._doubted else old

    def _trim(self) -> None:
        if (extra := self.caret - _KEPT_EACH_SIDE) > _KEPT_EACH_SIDE:
            self.text.replace(0, extra + len(GAP.text), [GAP])
            self.caret, self._doubted = self.caret - extra, max(self._doubted - extra, 0)
            self._unread = max(self._unread - extra, len(GAP.text))
        if len(self.text) - self.caret > 2 * _KEPT_EACH_SIDE:
            self.text.replace(self.caret + _KEPT_EACH_SIDE, len(self.text), [GAP])


def _is_cut_before(real: Buffer) -> bool:
    return len(real.before) >= CHARACTERS_BEFORE * _NEARLY_ALL


def _is_cut_after(real: Buffer) -> bool:
    return len(real.after) >= CHARACTERS_AFTER * _NEARLY_ALL
