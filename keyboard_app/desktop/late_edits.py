"""An edit that answers one of the user's keys may be ready only after they have typed on."""

import re
from collections import deque
from collections.abc import Sequence

from keyboard_app.desktop.protocol import MOVES, Event, Field, Focused, Heard, Ready
from keyboard_app.keys import BACKSPACE, DELETE, Stroke

_MOST_RETYPED = 12
# Never a finished word, which the application may have corrected, nor anything that may take two Backspaces.
_SAFE_TO_RETYPE = re.compile(r"[\"'(),.:;!?@-]{0,2} ?[^\W\U00010000-\U0010ffff]*")


class Moves:
    """Counts the events that move the caret, and remembers what the last few typed."""

    def __init__(self) -> None:
        self.count = 0
        self._field = Field()
        self._typed: deque[str] = deque(maxlen=_MOST_RETYPED)

    def add(self, event: Event) -> None:
        if isinstance(event, Ready):
            self.count = 0
        elif isinstance(event, MOVES):
            self.count += 1
            if isinstance(event, Heard) and isinstance(event.stroke, str):
                self._typed.append(event.stroke)
            elif isinstance(event, Focused) and event.field.may_continue(self._field):
                self._typed.append("")
            else:
                self._typed.clear()
            self._field = event.field if isinstance(event, Focused) else self._field

    def brought_up_to_date(self, strokes: Sequence[Stroke], moves_seen: int) -> list[Stroke] | None:
        """The edit with what has been typed since taken back before it and put back after it, if that is safe."""
        missed = self.count - moves_seen
        if not 0 <= missed <= len(self._typed):
            return None
        text = "".join(list(self._typed)[len(self._typed) - missed :])
        if not _SAFE_TO_RETYPE.fullmatch(text):
            return None
        # A first Delete may be meant for a selected completion, which would otherwise use up a Backspace.
        first = [stroke for stroke in strokes[:1] if stroke == DELETE]
        return [*first, *[BACKSPACE] * len(text), *strokes[len(first) :], *[text] * bool(text)]
