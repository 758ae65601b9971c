"""Keeps a window's unsaved text in its draft file: soon after each change, and off the UI thread.

A window holds a lock beside its draft, so a draft whose lock is free was left by a crash.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from keyboard_app.errors import ForetypeError
from keyboard_app.profile.drafts import Draft, draft_paths, read_draft, write_draft
from keyboard_app.profile.folder import make_private_folder

_DELAY_MS = 300
# Copying a long text out of Qt takes time, so long texts are kept less often.
_CHARACTERS_PER_EXTRA_MS = 1500


class DraftKeeper(QObject):
    failed = Signal(str)

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self.unsaved: Callable[[], Draft | None] = lambda: None
        # In private mode nothing new is written, and the draft from before stays.
        self.is_paused: Callable[[], bool] = lambda: False
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        # Every lock is suspect at once, which leaves the verdict to the system's own file lock.
        # A process id would not do: after a restart another program may have it.
        self._lock.setStaleLockTime(1)
        self._writer = ThreadPoolExecutor(1)
        self._failing = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.keep_now)

    def claim(self) -> bool:
        if not self._lock.isLocked() and self._lock.tryLock(0):
            with suppress(OSError):
                self.path.with_suffix(".lock").chmod(0o600)
        return self._lock.isLocked()

    def release(self) -> None:
        self._lock.unlock()

    def keep_soon(self) -> None:
        if not self._timer.isActive():  # Not restarted: steady typing must not put it off for ever.
            self._timer.start()

    def keep_now(self) -> Future[None]:
        self._timer.stop()
        if self.is_paused():
            return self._writer.submit(lambda: None)
        draft = self.unsaved()
        self._timer.setInterval(_DELAY_MS + (len(draft.text) // _CHARACTERS_PER_EXTRA_MS if draft else 0))
        return self._writer.submit(self._write, draft)

    def discard(self) -> None:
        self._timer.stop()
        self._writer.submit(self._write, None).result()

    def _write(self, draft: Draft | None) -> None:
        if draft is None:
            with suppress(OSError):
                self.path.unlink()
            self.release()
            return
        try:
            make_private_folder(self.path.parent)
            self.claim()
            write_draft(self.path, draft)
        except ForetypeError as error:
            if not self._failing:
                self.failed.emit(f"Your text is not being backed up. {error}")
            self._failing = True
        else:
            self._failing = False


def abandoned_drafts(profile: Path, only_of: Path | None = None) -> Iterator[tuple[DraftKeeper, Draft]]:
    """Claim the drafts that dead windows left: all of them, or those of one file."""
    for path in draft_paths(profile):
        keeper = DraftKeeper(path)
        draft = read_draft(path) if keeper.claim() else None
        if draft and (only_of is None or (draft.file and draft.file.path.resolve() == only_of.resolve())):
            yield keeper, draft
        else:
            keeper.release()
