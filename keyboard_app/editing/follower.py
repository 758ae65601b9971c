"""Keeps a session in step with a field of another application, and types the session's edits into it.

The keys give an instant guess at the text. The field's real text, where it can be read, then confirms or mends it.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

from keyboard_app.desktop import protocol
from keyboard_app.desktop.protocol import Field, Kind, Rect
from keyboard_app.editing.buffer import CHARACTERS_AFTER, CHARACTERS_BEFORE, Buffer, Edit, smallest_edit
from keyboard_app.editing.events import Accept, CaretAt, Event, Revealed, Typed, UndoAccept
from keyboard_app.editing.session import Session
from keyboard_app.editing.strokes import delete_word_key, is_countable, last_word, strokes_for
from keyboard_app.editing.typed_runs import TypedRuns
from keyboard_app.keys import BACKSPACE, ENTER, Chord, Stroke

_READ_AFTER_MS = 15
# How long an application may take over a key before we believe that it ignored it.
_LAG_SECONDS = 1.0
_COMPARED = 200
_MOST_GUESSES = 50
_HARMLESS_KEYS = ("left", "right", "up", "down", "home", "end", "page_up", "page_down", "tab", "escape", "s")


class Output(Protocol):
    def send(self, strokes: Sequence[Stroke]) -> None: ...

    def correct(self, strokes: Sequence[Stroke], moves_seen: int) -> None: ...

    def read(self, serial: int) -> None: ...


class Follower:
    """`wake_in(ms)` must restart one timer that calls `ask`. `changed` is called when the offer may be new."""

    def __init__(
        self, session: Session, output: Output, wake_in: Callable[[int], None], changed: Callable[[], None]
    ) -> None:
        self.session = session
        self.field = Field()
        self.caret: Rect | None = None
        # Whether the field has been asked for its text since the caret last jumped.
        self.grounded = False
        self.learn: Callable[[str, str], None] = lambda _text, _before: None
        self.runs = TypedRuns(lambda text, before: self.learn(text, before))
        self._safe_in: tuple[str, ...] = ()
        self._output, self._wake_in, self._changed = output, wake_in, changed
        self._private = self._wanted = self.selected = self._is_editing = self._typed_last = False
        # Whether the field goes on from one that we can no longer read, as at the top of a new page.
        self._is_continued = False
        self._serial = self._moves = 0
        # Earlier guesses, which a slow application may still be showing.
        self._guesses: list[Buffer] = []
        self._guessed_at = 0.0
        self._surprise: Buffer | None = None
        self.session.private = True
        self.offer = session.offer()

    @property
    def private(self) -> bool:
        return self._private

    @private.setter
    def private(self, private: bool) -> None:
        self._private = private
        self._leave()

    @property
    def wants_capital(self) -> bool:
        """An empty one-line field is more often a name or an address than a sentence."""
        return self.session.starts_sentence and bool(self.field.multi_line or self.session.buffer.before)

    def want(self, wanted: bool) -> None:
        """While nothing shows suggestions, nothing is read or kept."""
        if wanted != self._wanted:
            self._wanted = wanted
            self._leave()

    def trust(self, applications: tuple[str, ...]) -> None:
        """The applications whose unknown fields the user has marked safe."""
        if (names := tuple(map(str.lower, applications))) != self._safe_in:
            self._safe_in = names
            self.runs.drop()
            self._apply_rules()

    @property
    def whole_text(self) -> str:
        return self.session.buffer.before + self.session.buffer.after

    def handle(self, event: protocol.Event) -> None:
        self._moves += isinstance(event, protocol.MOVES)
        match event:
            case protocol.Ready():
                self._moves = 0
            case protocol.Focused(field) if self._is_same_place(field):
                self.field, self._is_continued = field, True
                self._read_soon()
            case protocol.Focused(field):
                if self.field.kind is Kind.SAFE and not self.grounded:  # Those keys may have gone to the new field.
                    self.runs.drop_open()
                self.runs.finish()  # While `field` is still the one that it was typed in.
                self.field, self.caret = field, None
                self._leave()
            case protocol.Lost():
                self.runs.doubt()
                self.forget()
            case protocol.Heard(stroke):
                self._heard(stroke)
            case protocol.Changed():
                self._read_soon()
            case protocol.Read(serial) if serial == self._serial and not self.session.private:
                self._compare(event)

    def forget(self) -> None:
        self.runs.jump()
        self._apply_rules()
        self.session.private = self._private or not self._wanted or self.field.kind is Kind.PASSWORD
        self.grounded = self.selected = self._is_editing = self._is_continued = False
        self._guesses = []
        self._step(CaretAt(Buffer(partial=True)))

    def refresh(self) -> None:
        """After a change to the session's settings."""
        self.offer = self.session.offer()
        self._changed()

    def type(self, stroke: Stroke) -> None:
        if isinstance(stroke, str) or stroke == ENTER:
            self._apply(Typed(stroke if isinstance(stroke, str) else "\n"))
            self._end_line(stroke)
        else:
            self._output.send([stroke])
            self._heard(stroke)

    def accept(self, accept: Accept) -> None:
        self._apply(accept)

    def undo_accept(self) -> None:
        self._apply(UndoAccept())

    def delete_word(self) -> None:
        word = last_word(self.session.buffer)
        if word and is_countable(word):
            self._output.send(strokes_for(Edit(len(word)), self._maybe_selected))
            self._is_editing = True
            self._follow(Edit(len(word)))
        else:
            self.type(delete_word_key(self.field.terminal))

    def ask(self) -> None:
        if not self.session.private:
            self._output.read(self._serial)

    @property
    def _maybe_selected(self) -> bool:
        return self.selected or (self.field.kind is Kind.UNKNOWN and not self.field.terminal)

    def _is_same_place(self, field: Field) -> bool:
        in_mid_line = self.grounded and time.monotonic() - self._guessed_at < _LAG_SECONDS and self._typed_last
        return in_mid_line and field.may_continue(self.field)

    def _apply_rules(self) -> None:
        self.session.automatic = not self.field.terminal
        self.session.in_safe_field = self.field.kind is Kind.SAFE or self.field.application in self._safe_in

    def _leave(self) -> None:
        self.runs.finish()
        self.runs.drop()
        self.forget()

    def _follow(self, edit: Edit) -> None:
        """An edit that the application makes by itself, for a key that the session has no rule for."""
        buffer = self.session.buffer
        if self.session.is_trusted:
            self.runs.edit(buffer, edit)
        self._step(CaretAt(buffer.apply(replace(edit, delete=min(edit.delete, len(buffer.before))))))

    def _apply(self, event: Event) -> None:
        def send(edit: Edit) -> None:
            if strokes := strokes_for(edit, self._maybe_selected):
                self._output.send(strokes)

        self._step(event, send)

    def _heard(self, stroke: Stroke) -> None:
        """The key has arrived already, so a space that it should have moved is moved now."""
        buffer = self.session.buffer

        def mend(edit: Edit) -> None:
            if edit != Edit(insert=text):
                replaced = buffer.before[len(buffer.before) - edit.delete :]
                self._output.correct(strokes_for(smallest_edit(replaced + text, edit.insert), False), self._moves)

        if isinstance(stroke, str):
            text = stroke
            self._step(Typed(text), mend)
            self._end_line(text)
        elif stroke == ENTER:  # It may have sent a message, so nothing is mended.
            self._follow(Edit(insert="\n"))
            self._end_line(stroke)
        elif stroke in (BACKSPACE, Chord("backspace", frozenset({"shift"}))) and is_countable(buffer.before[-1:]):
            self._follow(Edit(int(not self.selected)))
        else:
            if stroke.key not in _HARMLESS_KEYS or "shift" in stroke.modifiers:
                self.runs.doubt()
            self.forget()

    def _end_line(self, stroke: Stroke) -> None:
        """A line that was entered in an unknown field may have been a password."""
        if isinstance(stroke, str) and "\t" in stroke:
            self.forget()
        elif self.field.kind is not Kind.SAFE and (stroke == ENTER or (isinstance(stroke, str) and "\n" in stroke)):
            self.runs.finish()
            self._step(CaretAt(Buffer("\n" + self.session.buffer.before.rpartition("\n")[2], partial=True)))
            self._guesses = []

    def _step(self, event: Event, carry_out: Callable[[Edit], None] | None = None) -> None:
        if self.field.kind is Kind.SAFE:
            self._guesses = [*self._guesses[-_MOST_GUESSES:], self.session.buffer]
        buffer = self.session.buffer
        update = self.session.handle(event, carry_out)
        self._typed_last = bool(update.edit and not update.edit.insert.endswith("\n"))
        if edit := update.edit:
            self._is_editing |= edit != Edit(insert=edit.insert[:1]) or not edit.insert
            if self.session.is_trusted:
                self.runs.edit(buffer, edit)
        self.offer, self._guessed_at, self._surprise, self.selected = update.offer, time.monotonic(), None, False
        self._read_soon()
        self._changed()

    def _read_soon(self) -> None:
        self._serial += 1
        if not self.session.private:
            self._wake_in(_READ_AFTER_MS)

    def _compare(self, read: protocol.Read) -> None:
        if read.text and self.field.kind is Kind.SAFE:
            # Browsers keep a last space as a no-break one.
            before = read.text.before.replace("\xa0", " ")[-CHARACTERS_BEFORE:]
            real = Buffer(self._with_start(before), read.text.after.replace("\xa0", " ")[:CHARACTERS_AFTER])
            if _agrees(self.session.buffer, real):
                event: Event = Revealed(real)
            elif self._is_lagging(real):
                return self._wake_in(4 * _READ_AFTER_MS)
            elif real != self._surprise:  # It may hold a key that we are about to hear.
                self._surprise = real
                return self._wake_in(_READ_AFTER_MS)
            else:
                event = CaretAt(real)
                self._surprised(real)
            if read.text.selected:
                self.runs.doubt()
            else:
                self.runs.see(real)
            if real != self.session.buffer:
                self.offer = self.session.handle(event).offer
            self._guesses, self._is_editing, self.selected = [], False, read.text.selected
        self.caret, self.grounded = read.caret or (self.caret if read.text is None else None), True
        self._changed()

    def _with_start(self, before: str) -> str:
        guesses = (self.session.buffer, *reversed(self._guesses)) if self._is_continued and before else ()
        return next((guess.before for guess in guesses if guess.before.endswith(before)), before)

    def _surprised(self, real: Buffer) -> None:
        if self.session.buffer.before.endswith("\n") and not (real.before + real.after).strip():
            self.runs.finish()  # Enter has sent the message.
        elif not self.runs.corrected(real.before):
            self.runs.doubt()

    def _is_lagging(self, real: Buffer) -> bool:
        """It shows an earlier guess, or may be halfway through an edit of several keys."""
        is_recent = time.monotonic() - self._guessed_at < _LAG_SECONDS
        return is_recent and (self._is_editing or any(_agrees(guess, real) for guess in self._guesses))


def _agrees(guess: Buffer, real: Buffer) -> bool:
    if guess.partial:
        return real.before.endswith(guess.before[-_COMPARED:])
    return guess.before[-_COMPARED:] == real.before[-_COMPARED:]
