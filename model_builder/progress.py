"""Progress bars, on standard error."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from tqdm import tqdm


@dataclass(frozen=True)
class Progress:
    shown: bool = False

    def note(self, message: str) -> None:
        if self.shown:
            tqdm.write(message, sys.stderr)

    def bar(self, stage: str, total: int, items: Iterable[Any] | None = None) -> "tqdm[Any]":
        return tqdm(
            items,  # type: ignore[arg-type]
            desc=f"{stage:<10}",
            total=total,
            disable=not self.shown,
            mininterval=0.1 if sys.stderr.isatty() else 5,
            bar_format="{l_bar}{bar}| {elapsed}<{remaining}",
        )
