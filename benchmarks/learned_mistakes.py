"""Whether learning a poor speller's text turns its mistakes into first suggestions.

    python -m benchmarks.learned_mistakes TEXT [--engine COMMAND]

In TEXT each mistake is tagged: `My <ERR targ=sister> siter </ERR> is here.` Of the mistakes whose right word comes
first on an empty profile, this counts those that come first themselves once every line has been learned. The text's
first half may be used for tuning, so the second is the fair test.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from benchmarks.prediction import FORETYPE

_TAG = re.compile(r"<ERR targ=([^>]*)> (.*?) </ERR>")


class Mistake(NamedTuple):
    before: str
    written: str
    meant: str


def untagged(text: str) -> str:
    return _TAG.sub(r"\2", text)


def mistakes_in(line: str) -> list[Mistake]:
    return [Mistake(untagged(line[: tag.start()]), tag[2], tag[1]) for tag in _TAG.finditer(line)]


def measure(ask: Callable[..., list[str]], lines: list[str]) -> None:
    def is_first(word: str, mistake: Mistake) -> bool:
        return [offered.lower() for offered in ask(text=mistake.before + mistake.written, k=1)] == [word.lower()]

    def corrected(part: list[str]) -> list[Mistake]:
        mistakes = (mistake for line in part for mistake in mistakes_in(line))
        return [each for each in mistakes if is_first(each.meant, each) and each.meant.lower() != each.written.lower()]

    middle = len(lines) // 2
    first, second = corrected(lines[:middle]), corrected(lines[middle:])
    for line in lines:
        ask(learn=untagged(line))
    for name, mistakes in (("first half", first), ("second half", second), ("all", first + second)):
        themselves = sum(is_first(mistake.written, mistake) for mistake in mistakes)
        still = sum(is_first(mistake.meant, mistake) for mistake in mistakes)
        percent = 100 / max(len(mistakes), 1)
        print(
            f"{name:12} {len(mistakes)} corrected first. After learning, {themselves * percent:.1f}% come first "
            f"themselves and {still * percent:.1f}% are still corrected first."
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("text", type=Path)
    parser.add_argument("--engine", type=shlex.split, default=[FORETYPE, "serve"], help="the predictor's command line")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as profile,
        subprocess.Popen(
            options.engine,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"FORETYPE_HOME": profile},
        ) as engine,
    ):

        def ask(**question: object) -> list[str]:
            assert engine.stdin and engine.stdout
            print(json.dumps(question), file=engine.stdin, flush=True)
            return json.loads(engine.stdout.readline())

        measure(ask, options.text.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    main()
