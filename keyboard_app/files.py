"""Replace a file so that a crash or a full disk leaves the old one whole."""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from keyboard_app.errors import ForetypeError, reason
from keyboard_app.translation import tr

# Windows' errors for a file that another program has open: access denied, sharing violation and lock violation.
_HELD_ERRORS = {5, 32, 33}
_PAUSES_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


def when_released(change: Callable[..., None], *paths: Path | str) -> None:
    """Rename or delete. On Windows that fails while a virus scanner or indexer reads the file, so it is tried again."""
    for pause in _PAUSES_SECONDS:
        try:
            return change(*paths)
        except OSError as error:
            if getattr(error, "winerror", None) not in _HELD_ERRORS:
                raise
        time.sleep(pause)
    return change(*paths)


def check_writable(path: Path) -> None:
    """Refuse a target early, before long work is spent on it."""
    target = Path(os.path.realpath(path))
    if not os.path.isdir(target.parent):
        problem = tr("its folder does not exist")
    elif os.path.isdir(target):
        problem = tr("it is a folder")
    elif os.path.exists(target) and not os.path.isfile(target):
        problem = tr("it is not an ordinary file")
    elif os.path.exists(target) and not os.access(target, os.W_OK):
        problem = tr("it is read-only")
    elif not os.access(target.parent, os.W_OK):
        problem = tr("its folder is read-only")
    else:
        return
    raise ForetypeError(tr("Cannot write {path}: {problem}.", path=path, problem=problem))


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """Write beside `path`, then rename. A private file is readable by its owner only."""
    check_writable(path)
    target = Path(os.path.realpath(path))  # Saving through a link must not replace the link.
    temporary = target.with_name(f".foretype-{os.urandom(6).hex()}.tmp")
    mode = 0o600 if private else 0o666
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if target.exists() and not private:
                shutil.copymode(target, temporary)
            yield file
            file.flush()
            os.fsync(file.fileno())
        when_released(os.replace, temporary, target)
    except OSError as error:
        raise ForetypeError(tr("Cannot write {path}: {reason}.", path=path, reason=reason(error))) from error
    finally:
        with suppress(OSError):
            when_released(os.unlink, temporary)
