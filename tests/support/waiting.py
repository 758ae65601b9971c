"""Waiting for results and for other programs, in ways that a busy machine only slows down."""

import math
import subprocess
import time
from collections.abc import Callable
from typing import Any, TypeVar

from tests.support.processes import are_idle

T = TypeVar("T")
# It only bounds a failure, so it is generous.
DEADLINE_SECONDS = 60
TICK_SECONDS = 0.02


def wait_for(condition: Callable[[], T], seconds: float = DEADLINE_SECONDS, pause: float = TICK_SECONDS) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(pause)
    return result


class Programs:
    """Those of one desktop. Each that is `started` leads a process group."""

    started: list[subprocess.Popen[Any]]
    wait_for = staticmethod(wait_for)

    def wait_until_idle(self) -> None:
        """Until every program has dealt with all that it was sent."""
        leaders = {process.pid for process in self.started}
        wait_for(lambda: are_idle(leaders), pause=TICK_SECONDS / 4)

    def settle(self, seconds: float = 0.06) -> None:
        """The same, and until timers this long have run out and been dealt with. Time spent working does not count.

        For where there is no result to wait for: before a key that depends on the last, or to see that nothing happens.
        """
        self.wait_until_idle()
        for _ in range(math.ceil(seconds / TICK_SECONDS)):
            time.sleep(TICK_SECONDS)
            self.wait_until_idle()
