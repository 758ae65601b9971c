"""Unsaved text, kept so that it survives a crash.

Each window owns one draft file and holds a lock beside it. A draft whose lock is free was left
by a window that died. The file is one line of JSON and then the text, so any editor can read it.
"""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from filelock import FileLock

from keyboard_app.documents.text_file import TextFile
from keyboard_app.files import replacing
from keyboard_app.personal.profile import make_private_folder

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Draft:
    text: str = ""
    caret: int = 0
    file: TextFile | None = None


class DraftFile:
    def __init__(self, profile: Path, name: str | None = None) -> None:
        self.path = profile / "drafts" / f"{name or os.urandom(6).hex()}.txt"
        self._lock = FileLock(self.path.with_suffix(".lock"), mode=0o600, blocking=False, thread_local=False)

    def write(self, draft: Draft) -> None:
        make_private_folder(self.path.parent)
        file = draft.file and {**asdict(draft.file), "path": str(draft.file.path.absolute())}
        header = json.dumps({"version": FORMAT_VERSION, "caret": draft.caret, "file": file})
        with replacing(self.path, private=True) as output:
            if not self._lock.is_locked:
                self._lock.acquire()
            output.write(f"{header}\n".encode())
            output.write(draft.text.encode(errors="replace"))

    def claim(self) -> Draft | None:
        """Take over a draft that no window owns. One from a newer release is left alone."""
        try:
            self._lock.acquire()
            content = self.path.read_bytes().decode(errors="replace")
        except OSError:  # Its window is alive and holds the lock, or has just removed it.
            self.release()
            return None
        first_line, _, text = content.partition("\n")
        try:
            header = json.loads(first_line)
            if header["version"] > FORMAT_VERSION:
                self.release()
                return None
            file = header["file"] and TextFile(**{**header["file"], "path": Path(header["file"]["path"])})
            return Draft(text, int(header["caret"]), file)
        except (ValueError, KeyError, TypeError):
            return Draft(content)  # The text matters more than its header.

    def release(self) -> None:
        self._lock.release(force=True)

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        self.release()
        with suppress(OSError):
            self.path.with_suffix(".lock").unlink()


def abandoned_drafts(profile: Path, only_of: Path | None = None) -> Iterator[tuple[DraftFile, Draft]]:
    """Claim the drafts that dead windows left: all of them, or those of one file."""
    for path in sorted((profile / "drafts").glob("*.txt")):
        draft_file = DraftFile(profile, path.stem)
        draft = draft_file.claim()
        if draft and (only_of is None or (draft.file and draft.file.path.resolve() == only_of.resolve())):
            yield draft_file, draft
        else:
            draft_file.release()
