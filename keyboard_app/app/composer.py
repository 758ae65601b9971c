"""Takes the compose box's text to the field that it was written for. The text stays until it has arrived."""

import os
from dataclasses import replace
from enum import Enum, auto

from keyboard_app.app.core import Core
from keyboard_app.app.document_editor import DocumentEditor
from keyboard_app.app.other_applications import OtherApplications
from keyboard_app.app.policy import is_ours
from keyboard_app.app.signals import Signal
from keyboard_app.desktop.protocol import Changed, Delivered, Event, Field, Focused, Kind, Problem, Ready
from keyboard_app.editing.tracked_text import Origin
from keyboard_app.translation import tr

# A window has the focus a little before its field does.
_SETTLE_MS = 150
# Where the desktop does not say which window has the focus.
_BLIND_WAIT_MS = 400
_PATIENCE_MS = 3000
# For a window that goes on changing, as one with a clock in it always does.
_LONGEST_CHECK_MS = 30_000
_MS_PER_CHARACTER = 50
_LETTERS_COMPARED = 12


class _Stage(Enum):
    WRITING = auto()
    AWAITING_FOCUS = auto()
    TYPING = auto()
    CHECKING = auto()


class Composer:
    def __init__(self, core: Core, others: OtherApplications) -> None:
        self.editor = DocumentEditor(core)
        # The text is back with the user, for this reason.
        self.returned: Signal[[str]] = Signal()
        self._others, self._destination, self._stage = others, Field(), _Stage.WRITING
        self._typing, self._giving_up = core.loop.timer(self._type), core.loop.timer(self._give_up)
        self._longest_check = core.loop.timer(self._give_up)
        others.happened.connect(self._handle)
        others.editor.offered.connect(self._check)

    def open(self) -> None:
        """The text is for the field that has the focus now, unless that is the compose box itself."""
        self._stop()
        if (field := self._others.editor.field).pid != os.getpid():
            self._destination = field
            self.editor.write_for(replace(field, terminal=False, multi_line=True))

    def send(self) -> None:
        if self._holds_private_text and is_ours(self._destination):  # That window would take it for ordinary typing.
            return self.returned.emit(tr("Part of this was typed in Private. Copy it, and paste it in that window."))
        self._stage = _Stage.AWAITING_FOCUS
        self._others.link.activate(self._destination.window)
        self._giving_up.start(_PATIENCE_MS)
        if self._knows_focus:
            self._handle(Focused(self._others.editor.field))
        else:
            self._typing.start(_BLIND_WAIT_MS)

    @property
    def _knows_focus(self) -> bool:
        return bool(self._others.abilities and self._others.abilities.knows_focus)

    @property
    def _holds_private_text(self) -> bool:
        return bool(self.editor.text.ranges(Origin.PRIVATE))

    def _handle(self, event: Event) -> None:
        match self._stage, event:
            case _Stage.AWAITING_FOCUS, Focused(field) if self._knows_focus:
                self._typing.stop()
                if field.window == self._destination.window:
                    self._typing.start(_SETTLE_MS)
            case _Stage.TYPING, Delivered():
                self._stage = _Stage.CHECKING
                self._giving_up.start(_PATIENCE_MS)
                self._longest_check.start(_LONGEST_CHECK_MS + _MS_PER_CHARACTER * len(self.editor.text))
                self._others.follow_field(self, True)
                self._others.editor.lose_place()
            case _Stage.CHECKING, Changed():  # A slow application is still working through the keys.
                self._giving_up.start(_PATIENCE_MS)
            case _Stage.TYPING, Problem() | Ready():  # Ready comes from a worker that has replaced a dead one.
                self._give_up()

    def _type(self) -> None:
        text = self.editor.text.text()
        if self._others.editor.field.kind is Kind.PASSWORD:
            return self._give_up()
        self._stage = _Stage.TYPING
        self._giving_up.start(_PATIENCE_MS + _MS_PER_CHARACTER * len(text))
        if self._holds_private_text:
            self._others.editor.note_private_text()
        self._others.link.deliver([text])

    def _check(self) -> None:
        """Where the field can be read, it must end as the text does. Enter or Tab may have emptied it or left it."""
        theirs = self._others.editor
        if self._stage is not _Stage.CHECKING or not (theirs.has_read or theirs.session.options.private):
            return
        lines = self.editor.text.text().replace("\t", "\n").split("\n")
        ending = next(filter(None, map(_letters, reversed(lines))), "")[-_LETTERS_COMPARED:]
        seen = theirs.session.buffer
        has_arrived = not seen.partial and _letters(seen.before).endswith(ending)
        is_sent_on = not lines[-1] and (theirs.field != self._destination or not seen.before.strip())
        if has_arrived or ((seen.partial or is_sent_on) and not theirs.field.read_only):
            self._stop()
            self.editor.finish()
            self.editor.clear(undoable=not has_arrived)

    def _give_up(self) -> None:
        if self._stage is _Stage.AWAITING_FOCUS:
            reason = tr("Nothing was typed: the place you came from has gone.")
        else:
            reason = tr("The text did not all arrive, so it is still here. Look at what did before you send it again.")
        self._stop()
        self.returned.emit(tr("{problem} To send it elsewhere, click there and press the hotkey.", problem=reason))

    def _stop(self) -> None:
        self._stage = _Stage.WRITING
        self._typing.stop()
        self._giving_up.stop()
        self._longest_check.stop()
        self._others.follow_field(self, False)


def _letters(text: str) -> str:
    """An application may change capitals, quotes and spaces."""
    return "".join(filter(str.isalnum, text.casefold()))
