"""Times the on-screen keyboard and the assistant against real applications, on a private X server.

    python -m benchmarks.desktop keyboard TEXT
    python -m benchmarks.desktop assistant TEXT
    python -m benchmarks.desktop essay TEXT [gtk] [xterm] [chromium] [writer]
    python -m benchmarks.desktop soak|together TEXT [window] [keyboard] [assistant]

It needs the programs that the tests need. Onboard is measured too if it is installed.
"""

import os
import sys
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

from benchmarks import assistant, keyboard, soak, together
from tests.support.desktop import Desktop, private_desktop

_KINDS: dict[str, Mapping[str, Callable[[Desktop, str], None]]] = {
    "keyboard": keyboard.RUNS,
    "assistant": assistant.RUNS,
    "essay": assistant.ESSAYS,
    "soak": soak.RUNS,
    "together": together.RUNS,
}


def main() -> None:
    kind, path, *names = sys.argv[1:]
    text = " ".join(Path(path).read_text("utf-8").split())
    runs = _KINDS[kind]
    for name in names or runs:
        with tempfile.TemporaryDirectory() as folder, private_desktop(Path(folder)) as desktop:
            os.environ["FORETYPE_HOME"] = str(Path(folder, "profile"))
            runs[name](desktop, text)


if __name__ == "__main__":
    main()
