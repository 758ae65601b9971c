"""Keeps a window's unsaved text in its draft file: soon after each change, and off the UI thread."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from keyboard_app.errors import ForetypeError
from keyboard_app.profile.drafts import Draft, draft_paths, read_draft, write_draft
from keyboard_app.profile.folder import make_private_folder
from keyboard_app.translation import tr

_DELAY_MS = 300
# Writing a long text takes time, so long texts are kept less often.
_CHARACTERS_PER_EXTRA_MS = 1500


class DraftFile:
    """A window holds a lock beside its draft, so a draft whose lock is free was left by a crash."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        # Every lock is suspect at once, which leaves the verdict to the system's own file lock.
        # A process id would not do: after a restart another program may have it.
        self._lock.setStaleLockTime(1)

    def claim(self) -> bool:
        if not self._lock.isLocked() and self._lock.tryLock(0):
            with suppress(OSError):
                self._path.with_suffix(".lock").chmod(0o600)
        return self._lock.isLocked()

    def release(self) -> None:
        self._lock.unlock()

    def write(self, draft: Draft) -> None:
        make_private_folder(self._path.parent)
        self.claim()
        write_draft(self._path, draft)

    def remove(self) -> None:
        with suppress(OSError):
            self._path.unlink()
        self.release()


class DraftKeeper(QObject):
    failed = Signal(str)

    def __init__(self, file: DraftFile, unsaved: Callable[[], Draft | None]) -> None:
        super().__init__()
        self._file, self._unsaved = file, unsaved
        self._writer = ThreadPoolExecutor(1)
        self._is_failing = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.keep_now)

    def keep_soon(self) -> None:
        if not self._timer.isActive():  # Not restarted: steady typing must not put it off for ever.
            self._timer.start()

    def keep_now(self) -> Future[None]:
        self._timer.stop()
        draft = self._unsaved()
        self._timer.setInterval(_DELAY_MS + (len(draft.text) // _CHARACTERS_PER_EXTRA_MS if draft else 0))
        return self._writer.submit(self._write, draft) if draft else self._writer.submit(self._file.remove)

    def discard(self) -> None:
        self._timer.stop()
        self._writer.submit(self._file.remove).result()

    def _write(self, draft: Draft) -> None:
        try:
            self._file.write(draft)
        except ForetypeError as error:
            if not self._is_failing:
                self.failed.emit(tr("Your text is not being backed up. {problem}", problem=error))
            self._is_failing = True
        else:
            self._is_failing = False


def abandoned_drafts(profile: Path, only_of: Path | None = None) -> Iterator[tuple[DraftFile, Draft]]:
    """Claim the drafts that dead windows left: all of them, or those of one file."""
    for path in draft_paths(profile):
        file = DraftFile(path)
        draft = read_draft(path) if file.claim() else None
        if draft and (only_of is None or (draft.file and draft.file.path.resolve() == only_of.resolve())):
            yield file, draft
        else:
            file.release()
