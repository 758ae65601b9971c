"""Replace a file so that a crash or a full disk leaves the old one whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from keyboard_app.errors import ForetypeError, reason
from keyboard_app.translation import tr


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
        os.replace(temporary, target)
    except OSError as error:
        raise ForetypeError(tr("Cannot write {path}: {reason}.", path=path, reason=reason(error))) from error
    finally:
        with suppress(OSError):
            temporary.unlink()
