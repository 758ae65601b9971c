"""Undo and redo. Text comes back with its origin, so undoing never makes private text public or pasted text typed."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from keyboard_app.editing.tracked_text import LEARNABLE, Origin, Run, TrackedText

_MOST_STEPS = 20_000

State = TypeVar("State")


class Splice(NamedTuple):
    """A change to a text: this range now holds `text`."""

    start: int
    end: int
    text: str


@dataclass(slots=True)
class _Step(Generic[State]):
    """To take it, put `runs` in place of the range and go back to `state`."""

    start: int
    end: int
    runs: list[Run]
    state: State


class History(Generic[State]):
    """`State` is whatever else its owner wants back after an undo, such as the caret."""

    def __init__(self, text: TrackedText) -> None:
        self._text = text
        self._undo: deque[_Step[State]] = deque(maxlen=_MOST_STEPS)
        self._redo: deque[_Step[State]] = deque()

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def replace(self, start: int, end: int, runs: Sequence[Run], state: State, *, joins: bool) -> None:
        """With `joins`, it shares the last step if it touches that step's range."""
        added = sum(len(run.text) for run in runs)
        last = self._undo[-1] if joins and self._undo else None
        if last and start <= last.end and last.start <= end:
            last.runs = [*self._text.runs(start, last.start), *last.runs, *self._text.runs(last.end, end)]
            last.start, last.end = min(start, last.start), max(end, last.end) + added - (end - start)
            self._text.replace(start, end, runs)
        else:
            self._undo.append(_Step(start, start + added, self._text.replace(start, end, runs), state))
        self._redo.clear()

    def undo(self, state: State) -> tuple[Splice, State]:
        return self._take(self._undo, self._redo, state)

    def redo(self, state: State) -> tuple[Splice, State]:
        return self._take(self._redo, self._undo, state)

    def exclude_typed(self) -> None:
        """No text that comes back from here will be learned."""
        for step in (*self._undo, *self._redo):
            step.runs = [Run(text, Origin.OTHER if origin in LEARNABLE else origin) for text, origin in step.runs]

    def _take(self, steps: deque[_Step[State]], back: deque[_Step[State]], state: State) -> tuple[Splice, State]:
        step = steps.pop()
        text = "".join(run.text for run in step.runs)
        back.append(
            _Step(step.start, step.start + len(text), self._text.replace(step.start, step.end, step.runs), state)
        )
        return Splice(step.start, step.end, text), step.state
