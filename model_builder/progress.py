"""Progress bars and notes, on standard error."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from tqdm import tqdm


class _Bar(tqdm):  # type: ignore[type-arg]
    def display(self, msg: str | None = None, pos: int | None = None) -> None:
        # A note draws the bar even before its delay is over, and tqdm would then not end the bar's line.
        self.delay = 0
        super().display(msg, pos)


@dataclass(frozen=True)
class Progress:
    bars: bool = False
    notes: bool = False

    def note(self, message: str) -> None:
        if self.notes:
            _Bar.write(message, sys.stderr)

    def bar(self, stage: str, total: int, items: Iterable[Any] | None = None) -> "tqdm[Any]":
        return self._show(items, stage, total=total, bar_format="{l_bar}{bar}| {elapsed}<{remaining}")

    def counter(self, stage: str, unit: str, items: Iterable[Any]) -> "tqdm[Any]":
        """For work of unknown length."""
        return self._show(items, stage, unit=f" {unit}")

    def _show(self, items: Iterable[Any] | None, stage: str, **style: Any) -> "tqdm[Any]":
        interval = 0.1 if sys.stderr.isatty() else 5  # A log needs few lines.
        # The delay spares small jobs, and errors found at once, a bar.
        return _Bar(items, f"{stage:<10}", disable=not self.bars, delay=0.5, mininterval=interval, **style)
