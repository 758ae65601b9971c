"""Runs the yardstick on Foretype and on its rivals, one after the other, and prints the ratios.

    python -m benchmarks.prediction YARDSTICK [--lines N] [--neural]

YARDSTICK is the folder that holds measure.py, texts/ and peers/. Foretype gets an empty profile, unless FORETYPE_HOME
names one. `--neural` needs that, with the paragraph model installed in it.
"""

import argparse
import json
import shlex
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

FORETYPE = str(Path(sysconfig.get_path("scripts"), "foretype"))


def compare(yardstick: Path, engines: dict[str, list[str]], arguments: Sequence[str | Path]) -> None:
    """The first engine is ours."""
    costs = {}
    for name, engine in engines.items():
        command = [sys.executable, str(yardstick / "measure.py"), "--json", "--engine", shlex.join(engine)]
        report = json.loads(subprocess.check_output([*command, *arguments]))
        costs[name] = report["cost"]
        print(name)
        for row, figures in report.items():
            print(f"  {row:24}", "  ".join(f"{key} {value:.4g}" for key, value in figures.items()), flush=True)
    ours = costs.pop(next(iter(engines)))
    for name, theirs in costs.items():
        ratios = (f"{key} {ours[key] / theirs[key]:.3f}" for key in ("p50_ms", "p99_ms", "first_answer_s"))
        print(f"Foretype / {name}:", "  ".join(ratios))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("yardstick", type=Path)
    parser.add_argument("--lines", type=int, help="use only each text's first lines")
    parser.add_argument("--neural", action="store_true", help="run only Foretype, with the paragraph model")
    options = parser.parse_args()
    peers = options.yardstick / "peers"
    engines = {
        "Foretype": [FORETYPE, "serve"],
        "Onboard": ["/usr/bin/python3", str(peers / "onboard_peer.py")],
        "Presage": [sys.executable, str(peers / "presage_peer.py"), "--no-repeat"],
    }
    if options.neural:
        engines = {"Foretype": [FORETYPE, "serve", "--neural"]}
    lines = [f"--lines={options.lines}"] if options.lines else []
    compare(options.yardstick, engines, [*lines, *sorted(options.yardstick.glob("texts/*.txt"))])


if __name__ == "__main__":
    main()
