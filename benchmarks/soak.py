"""200,000 keys or clicks through a front end, with an upset after every message. Run through benchmarks/desktop.py.

Each message must arrive exactly, and holds a new name that must be among the learned words at the end. Foretype itself
is killed only in the last fifth, so that its memory can be followed until then.
"""

import random
import re
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import cycle, islice, product

from benchmarks.front_ends import FRONT_ENDS, FrontEnd, Window, prepare_profile
from benchmarks.measuring import megabytes
from keyboard_app.language.secrets import secret_spans
from keyboard_app.learning.store import Store
from keyboard_app.profile.folder import profile_folder
from tests.support.desktop import Desktop

EVENTS = 200_000
_WORDS_A_MESSAGE = 80
_SECONDS_BETWEEN_KILLS = 30  # Any sooner, and a warning would push the keys aside.
_SETTINGS = {
    "theme": ("light", "dark"),
    "font_size": (14, 16, 20),
    "suggestions": (3, 5, 6),
    "spelling": (True, False),
    "highlight_letters": (True, False),
    "opacity": (80, 100),
}


def soak(kind: type[FrontEnd], desktop: Desktop, text: str) -> None:
    rng, settings = random.Random(1), prepare_profile()
    settings.change(several_words=False)  # An accept is over when one word and its space have come.
    front = kind(desktop)
    started = killed_at = time.monotonic()
    words, names = cycle(re.findall(r"[a-z]+(?:'[a-z]+)?[,.]?", text.lower())), []
    upsets: Counter[str] = Counter()
    marks = [EVENTS * tenth // 10 for tenth in (1, 2, 4, 6, 8)]
    for name in _names():
        message = ["we", "met", name, "and", *islice(words, _WORDS_A_MESSAGE), "done."]
        if secret_spans(" ".join(message)):  # It would rightly not be learned.
            continue
        names.append(name)
        front.write(message)
        front.finish_message()
        may_kill_worker = kind is not Window and time.monotonic() - killed_at > _SECONDS_BETWEEN_KILLS
        upset = rng.choice(["nothing", "settings", *["worker killed"] * may_kill_worker, *["kill"] * 2 * (not marks)])
        upsets[upset] += 1
        if upset == "settings":
            key = rng.choice(list(_SETTINGS))
            settings.change(**{key: rng.choice(_SETTINGS[key])})
            time.sleep(0.6)
            front.look()
        elif upset != "nothing":
            front.kill(worker_only=upset != "kill")
            killed_at = time.monotonic()
        desktop.wait_for(lambda: not desktop.hands.modifiers() and not desktop.hands.keys_down(), 3)
        if marks and front.events >= marks[0]:
            print(f"After {marks.pop(0):,} events: {megabytes(front.foretype.process.pid)}", flush=True)
        if front.events >= EVENTS:
            break
    front.foretype.process.terminate()
    front.foretype.process.wait()
    with closing(Store(profile_folder())) as store:
        lost = [name for name in names if not store.words(name)]
    print(f"{kind.__name__}: {front.events:,} events in {(time.monotonic() - started) / 60:.1f} minutes, all exact.")
    print(f"{front.accepts:,} accepts, {len(names)} focus changes, {dict(upsets)}. Names not learned: {lost}.")


def _names() -> Iterator[str]:
    syllables = ("bina", "dolo", "kemi", "lura", "mota", "nevi", "pasu", "rigo", "sefa", "tunu", "vabo", "wedi")
    return (f"Zor{''.join(parts)}" for parts in product(syllables, repeat=3))


RUNS = {name: partial(soak, kind) for name, kind in FRONT_ENDS.items()}
