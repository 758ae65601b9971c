"""How fast keys may be sent. Each function yields them in batches, and waits between one and the next."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from keyboard_app.desktop.windows.codes import HIGH_SURROGATES, PACKET, Key

_BEFORE_EMOJI_SECONDS = 0.05
_LONGEST_WAIT_SECONDS, _POLL_SECONDS = 0.3, 0.001
# After so many keys in a row have moved nothing, the control is read-only or hung, and is not waited for.
_MOST_IGNORED = 3

Pace = Callable[[Sequence[Key]], Iterator[Sequence[Key]]]


def in_bursts(keys: Sequence[Key]) -> Iterator[Sequence[Key]]:
    """One, but for emoji: Qt programs put a surrogate pair ahead of any keys that they have yet to handle."""
    starts = [
        index
        for index, key in enumerate(keys)
        if index == 0 or (key.code == PACKET and key.down and key.scan in HIGH_SURROGATES)
    ]
    for start, end in pairwise([*starts, len(keys)]):
        if start:
            time.sleep(_BEFORE_EMOJI_SECONDS)
        yield keys[start:end]


def one_by_one(keys: Sequence[Key], selection: Callable[[], object]) -> Iterator[Sequence[Key]]:
    """Each stroke once the one before has moved the caret.

    Windows 11's Notepad puts keys aside while it checks a word's spelling, and then types the newest character in
    place of each. No fixed delay is safe, since the check takes as long as it takes.
    """
    last_packet = max((index for index, key in enumerate(keys) if key.code == PACKET), default=-1)
    start = held = ignored = 0
    for end, key in enumerate(keys[: last_packet + 1], 1):
        held += 1 if key.down else -1
        if held:
            continue
        before = selection()
        yield keys[start:end]
        start = end
        ignored = 0 if _changes(selection, before) else ignored + 1
        if ignored == _MOST_IGNORED:
            break
    if rest := keys[start:]:
        yield rest


def _changes(selection: Callable[[], object], before: object) -> bool:
    deadline = time.monotonic() + _LONGEST_WAIT_SECONDS
    while selection() == before:
        if time.monotonic() > deadline:
            return False
        time.sleep(_POLL_SECONDS)
    return True
