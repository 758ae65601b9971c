"""Runs the yardstick on Foretype and on its rivals, one after the other, and prints the ratios.

    python benchmarks/prediction.py YARDSTICK

YARDSTICK is the folder that holds measure.py, texts/ and peers/.
"""

import json
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path


def main() -> None:
    yardstick = Path(sys.argv[1])
    engines = {
        "Foretype": [str(Path(sysconfig.get_path("scripts"), "foretype")), "serve"],
        "Onboard": ["/usr/bin/python3", str(yardstick / "peers/onboard_peer.py")],
        "Presage": [sys.executable, str(yardstick / "peers/presage_peer.py"), "--no-repeat"],
    }
    costs = {}
    for name, engine in engines.items():
        command = [sys.executable, str(yardstick / "measure.py"), "--json", "--engine", shlex.join(engine)]
        report = json.loads(subprocess.check_output([*command, *sorted(yardstick.glob("texts/*.txt"))]))
        costs[name] = report["cost"]
        print(name)
        for row, figures in report.items():
            print(f"  {row:8}", "  ".join(f"{key} {value:.4g}" for key, value in figures.items()), flush=True)
    ours = costs.pop("Foretype")
    for figure in ("p50_ms", "p99_ms"):
        print(f"{figure}: 1/{min(cost[figure] for cost in costs.values()) / ours[figure]:.1f} of the faster rival's")


if __name__ == "__main__":
    main()
