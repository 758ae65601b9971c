"""Writes a window's unsaved text to its draft file, soon after each change and off the UI thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QObject, QTimer, Signal

from keyboard_app.errors import ForetypeError
from keyboard_app.personal.drafts import Draft, DraftFile

_DELAY_MS = 300
# Copying a long text out of Qt takes time, so long texts are kept less often.
_CHARACTERS_PER_EXTRA_MS = 1500


class DraftKeeper(QObject):
    failed = Signal(str)

    def __init__(self, file: DraftFile, unsaved: Callable[[], Draft | None]) -> None:
        super().__init__()
        self._file = file
        self._unsaved = unsaved
        self._writer = ThreadPoolExecutor(1)
        self._failing = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.keep_now)

    def keep_soon(self) -> None:
        if not self._timer.isActive():  # Not restarted: steady typing must not put it off for ever.
            self._timer.start()

    def keep_now(self) -> Future[None]:
        self._timer.stop()
        draft = self._unsaved()
        self._timer.setInterval(_DELAY_MS + (len(draft.text) // _CHARACTERS_PER_EXTRA_MS if draft else 0))
        return self._writer.submit(self._write, draft)

    def discard(self) -> None:
        self._timer.stop()
        self._writer.submit(self._write, None).result()

    def _write(self, draft: Draft | None) -> None:
        try:
            if draft:
                self._file.write(draft)
            else:
                self._file.discard()
        except ForetypeError as error:
            if not self._failing:
                self.failed.emit(f"Your text is not being backed up. {error}")
            self._failing = True
        else:
            self._failing = False
