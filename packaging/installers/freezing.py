"""Turns the checkout into a folder that needs no Python."""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from project import PACKAGING, requirements
from start import BIN, ROOT, say, set_up


@dataclass(frozen=True)
class Runner:
    """How to run the target system's programs here."""

    prefix: Sequence[str] = ()
    environment: dict[str, str] | None = field(default=None, repr=False)

    def run(self, *command: object, folder: Path = ROOT, seconds: float | None = None) -> str:
        """Always through pipes, because under Wine Python cannot start with a plain file as a stream."""
        words = [*self.prefix, *map(str, command)]
        done = subprocess.run(words, cwd=folder, env=self.environment, input=b"", capture_output=True, timeout=seconds)
        output = done.stdout.decode(errors="replace")
        if done.returncode:
            sys.exit(f"{output}{done.stderr.decode(errors='replace')}\nThe build failed at: {' '.join(words)}")
        return output


HERE = Runner()


def work_folder(system: str) -> Path:
    return ROOT / "build" / "installers" / system


def native_python(work: Path) -> Path:
    """Apart from .venv, so that no test tool can slip into an installer."""
    python = work / "python" / BIN.name / "python"
    say("Installing the Python packages.")
    if not shutil.which("python", path=python.parent):
        set_up([sys.executable, "-m", "venv", "--clear", str(work / "python")])
    set_up([str(python), "-m", "pip", "install", "--quiet", *requirements(sys.platform)])
    return python


def freeze(work: Path, python: Path, runner: Runner = HERE) -> Path:
    """Returns a folder that holds foretype/, icons/, licences/ and manual/, and on a Mac Foretype.app."""
    say("Freezing the program; this takes a few minutes.")
    frozen = emptied(work / "frozen")
    recipe, output, scratch = (
        path.relative_to(ROOT) for path in (PACKAGING / "frozen" / "foretype.spec", frozen, work / "scratch")
    )
    runner.run(python, "-m", "PyInstaller", "--noconfirm", "--distpath", output, "--workpath", scratch, recipe)
    return frozen


def copy_documents(frozen: Path, folder: Path) -> None:
    for name in ("licences", "manual"):
        shutil.copytree(frozen / name, folder / name)


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder
