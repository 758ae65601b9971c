"""Runs the core on Qt's event loop."""

from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec

from PySide6.QtCore import QFileSystemWatcher, QObject, Qt, QTimer, Signal

from keyboard_app.app import signals
from keyboard_app.app.core import Core
from keyboard_app.app.live_settings import LiveSettings
from keyboard_app.errors import ForetypeError
from keyboard_app.profile.folder import make_private_folder
from keyboard_app.profile.setup import Setup

Arguments = ParamSpec("Arguments")


class QtLoop(QObject):
    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._posted.connect(self._run, Qt.ConnectionType.QueuedConnection)

    def post(self, job: Callable[[], object]) -> None:
        self._posted.emit(job)

    def timer(self, job: Callable[[], object]) -> QTimer:
        timer = QTimer(self, singleShot=True)
        timer.timeout.connect(job)
        return timer

    def _run(self, job: Callable[[], object]) -> None:
        job()


def start_core(setup: Setup) -> Core:
    def follow_profile(_path: str = "") -> None:
        # The folder is watched because each save replaces the file, and the file because an editor may not.
        if not watcher.files() and core.settings.path.exists():
            watcher.addPath(str(core.settings.path))
        core.follow_profile()

    loop = QtLoop()
    core, watcher = Core(setup, loop), QFileSystemWatcher(loop)
    with suppress(ForetypeError):
        make_private_folder(setup.profile)
        watcher.addPath(str(setup.profile))
    watcher.directoryChanged.connect(follow_profile)
    watcher.fileChanged.connect(follow_profile)
    follow_profile()
    return core


def listen(owner: QObject, signal: signals.Signal[Arguments], listener: Callable[Arguments, object]) -> None:
    """For as long as the owner lives."""
    signal.connect(listener)
    owner.destroyed.connect(lambda: signal.disconnect(listener))


def follow_settings(owner: QObject, settings: LiveSettings, names: set[str], show: Callable[[], object]) -> None:
    """Calls `show` now, and whenever one of these settings changes."""
    listen(owner, settings.changed, lambda changed: show() if changed & names else None)
    show()
