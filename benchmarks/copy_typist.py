"""Copies real lines with suggestions, slips and trust in the automatic spaces and capitals, and counts what differs.

python -m benchmarks.copy_typist LANGUAGE TEXT...                         through the core, with no window
python -m benchmarks.copy_typist en TEXT... --real gtk --lines 20         through real windows and applications
"""

import argparse
import os
import random
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.copying.core_desks import DESKS, CoreDesk
from benchmarks.copying.real_desks import APPLICATIONS, REAL_DESKS, RealDesk
from benchmarks.copying.regularity import Regularity
from benchmarks.copying.typist import Extra, Typist
from keyboard_app.editing.buffer import shared_start
from keyboard_app.prediction.predictor import Predictor
from tests.support.core import start_core
from tests.support.desktop import private_desktop
from tests.support.hands import US_KEYS


def irregular_places(line: str, desk: CoreDesk, regularity: Regularity) -> list[str]:
    """Case counts only where Shift comes on by itself."""
    return regularity.irregular_spacing(line) + (regularity.irregular_case(line) if desk.has_shift_key else [])


def show(label: str, line: str, copy: str) -> None:
    place = shared_start(line, copy)
    start = max(place - 25, 0)
    print(f"  {label}: {line[start : place + 20]!r} became {copy[start : place + 60]!r}", flush=True)


def through_core(desk: CoreDesk, lines: list[str], regularity: Regularity, options: argparse.Namespace) -> None:
    typist, careful = Typist(desk, regularity, random.Random(options.seed)), Typist(desk, regularity)
    regular = different = irregular = dearer = several = typed_out = 0
    kinds: Counter[str] = Counter()
    for line in lines[: options.lines]:
        if not (places := irregular_places(line, desk, regularity)):
            regular += 1
            if (copy := typist.copy(line)) != line:
                different += 1
                show("Differs", line, copy)
            continue
        irregular += 1
        kinds.update(set(places))
        if options.skip_irregular:
            continue
        extras = careful.extras_for(line, known=regularity.small_sentence_starts(line) if desk.has_shift_key else [])
        typed_out += Extra.NO_PICK in (extras or ())
        several += len(extras or ()) > 1
        if extras is None or len(extras) > len(places):
            dearer += 1
            show("Not mended" if extras is None else "Dearer", line, careful.copy(line))
    print(f"  {typist.picks} picks, {typist.slips_made} slips, {typist.looks_at_shift} looks at Shift")
    print(f"  Regular lines: {different} of {regular} differ, or {200 * different / max(regular, 1):.2f} in 200")
    print(f"  Irregular lines: {irregular}. {dict(kinds.most_common())}")
    if not options.skip_irregular:
        print(f"  Of those, {dearer} need more than one extra key for each irregular place.", end=" ")
        print(f"{several} need more than one in all.", end=" ")
        print(f"In {typed_out}, a word must be typed out.", flush=True)


def through_real(
    desk: CoreDesk, real: RealDesk, lines: list[str], regularity: Regularity, options: argparse.Namespace
) -> None:
    """Regular lines that a US keyboard can type."""
    typist, different = Typist(desk, regularity, random.Random(options.seed)), 0
    sample = [line for line in lines if set(line) <= US_KEYS.keys() and not irregular_places(line, desk, regularity)]
    for line in (sample := sample[: options.lines]):
        typist.copy(line)
        if (copy := real.replay(desk.steps, line)) != line:
            different += 1
            show("Differs", line, copy)
    print(f"  {different} of {len(sample)} lines differ. {typist.picks} picks, {typist.slips_made} slips", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("language")
    parser.add_argument("texts", nargs="+", type=Path)
    parser.add_argument("--through", nargs="+", choices=DESKS, default=list(DESKS))
    parser.add_argument("--lines", type=int, help="a sample of this many")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--skip-irregular", action="store_true", help="count them, but do not search for their keys")
    parser.add_argument("--real", choices=APPLICATIONS, help="the application that the keyboard and assistant type in")
    options = parser.parse_args()
    lines = [line.strip() for path in options.texts for line in path.read_text("utf-8").split("\n") if line.strip()]
    regularity, model = Regularity(lines, options.language), Predictor(options.language).model
    random.Random(options.seed).shuffle(lines)
    for name in options.through:
        print(name)
        with tempfile.TemporaryDirectory() as folder:
            core = start_core(Path(folder, "core"), model, on_disk=False, learning=False)  # type: ignore[no-untyped-call]
            desk = DESKS[name](core)
            if not options.real:
                through_core(desk, lines, regularity, options)
                continue
            os.environ["FORETYPE_HOME"] = str(Path(folder, "profile"))
            with private_desktop(Path(folder)) as desktop:
                through_real(desk, REAL_DESKS[name](desktop, options.real), lines, regularity, options)


if __name__ == "__main__":
    main()
