"""Each front end with everything on: spelling, phrases, learning and the paragraph model. Run through desktop.py.

The profile is a copy of $FORETYPE_PROFILE, which should have the paragraph model and a large personal store. Results
are watched through the accessibility bus, which adds about 2 ms.
"""

import os
import re
import shutil
import time
from collections.abc import Callable
from functools import partial

from benchmarks.front_ends import FRONT_ENDS, FrontEnd, prepare_profile
from benchmarks.measuring import megabytes, spread
from keyboard_app.profile.folder import profile_folder
from tests.support.desktop import Desktop

WORDS = 200
_KEY_SECONDS = 0.15


def together(kind: type[FrontEnd], desktop: Desktop, text: str) -> None:
    shutil.copytree(os.environ["FORETYPE_PROFILE"], profile_folder())
    prepare_profile()
    front = kind(desktop)
    time.sleep(5)  # The paragraph model loads.
    front.write(["so"])
    time.sleep(0.5)
    front.look()
    letters: list[float] = []
    spaces: list[float] = []
    accepts: list[float] = []
    for number, word in enumerate(re.findall("[a-z]+", text.lower())[:WORDS]):
        for place, key in enumerate(f"{word} "):
            if number % 2 and place and front.foretype.glance()[:1] == [word]:
                accepts += _until_changed(front.text, front.choose_first)
                break
            (spaces if key == " " else letters).extend(_until_changed(front.foretype.glance, partial(front.enter, key)))
    print(f"{kind.__name__}: letter to words, {spread(letters)}. Space to words, {spread(spaces)}.")
    print(f"Accept to text, {spread(accepts)}. {megabytes(front.foretype.process.pid)}", flush=True)


def _until_changed(look: Callable[[], object], act: Callable[[], None]) -> list[float]:
    """Nothing for a key that leaves the words as they were."""
    seconds: list[float] = []
    before, started = look(), time.monotonic()
    act()
    while not seconds and time.monotonic() - started < 2 * _KEY_SECONDS:
        seconds = [time.monotonic() - started] if look() != before else []
    time.sleep(_KEY_SECONDS)
    return seconds


RUNS = {name: partial(together, kind) for name, kind in FRONT_ENDS.items()}
