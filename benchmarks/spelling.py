"""Runs the yardstick's misspellings on Foretype and on Aspell, and prints the ratios.

    python -m benchmarks.spelling YARDSTICK

YARDSTICK is the folder that holds measure.py, texts/ and peers/. Foretype's weights were tuned on each list's odd
lines, so the even lines are the fair test.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.prediction import FORETYPE, compare


def halves(lists: list[Path], folder: Path) -> list[Path]:
    paths = []
    for path in lists:
        lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
        for name, half in (("odd", lines[::2]), ("even", lines[1::2])):
            paths.append(folder / f"{path.stem}-{name}.tsv")
            paths[-1].write_text("".join(half), encoding="utf-8")
    return paths


def main() -> None:
    yardstick = Path(sys.argv[1])
    engines = {
        "Foretype": [FORETYPE, "serve"],
        "Aspell": [sys.executable, str(yardstick / "peers/aspell_peer.py")],
    }
    lists = sorted(yardstick.glob("texts/extra/*.tsv"))
    with tempfile.TemporaryDirectory() as folder:
        files = sorted([*lists, *halves(lists, Path(folder))], key=lambda path: path.stem)
        compare(yardstick, engines, files)


if __name__ == "__main__":
    main()
