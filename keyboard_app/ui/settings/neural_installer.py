"""Installs, turns off and removes the paragraph model."""

from functools import cache

from PySide6.QtCore import QCoreApplication, QObject, QProcess, Signal

from keyboard_app.app.core import Core
from keyboard_app.launching import module_command
from keyboard_app.neural.installation import STAGE_NAMES, installed, remove
from keyboard_app.translation import tr


class Installer(QObject):
    """In a process of its own, so that the conversion's memory is given back. It outlives the settings window."""

    advanced = Signal()

    def __init__(self, core: Core) -> None:
        super().__init__()
        self._core = core
        # What it is doing, or "".
        self.stage = ""
        self._process = QProcess(self)
        self._process.readyReadStandardOutput.connect(self._read_progress)
        self._process.finished.connect(self._finished)
        self._process.errorOccurred.connect(self._finished)
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self.cancel)  # The next attempt goes on from there.

    @property
    def is_installed(self) -> bool:
        return bool(installed(self._core.profile))

    def install(self, folder: str = "") -> None:
        if not self.stage:
            self.stage = tr("Starting")
            program, *arguments = module_command("keyboard_app", "neural", "install", "--progress-lines")
            self._process.start(program, arguments + ["--from", folder] * bool(folder))
            self.advanced.emit()

    def cancel(self) -> None:
        self.stage = ""
        self._process.kill()
        self._process.waitForFinished()
        self.advanced.emit()

    def remove(self) -> None:
        self._core.settings.change(neural=False)  # Closes its files first.
        remove(self._core.profile)
        self._core.settings.change(neural=True)

    def _read_progress(self) -> None:
        while self._process.canReadLine():
            stage, _, share = bytes(self._process.readLine().data()).decode(errors="replace").strip().partition("\t")
            if self.stage and stage in STAGE_NAMES:
                self.stage = tr("{stage}: {share:.0%}", stage=STAGE_NAMES[stage], share=float(share))
        self.advanced.emit()

    def _finished(self) -> None:
        was_wanted, self.stage = self.stage, ""
        problem = bytes(self._process.readAllStandardError().data()).decode(errors="replace").strip()
        if was_wanted and self.is_installed and not self._process.exitCode():
            self._core.settings.change(neural=True)
            self._core.prediction.follow_installation()
        elif was_wanted:
            last_line = problem.rpartition("\n")[2].removeprefix("foretype: ")
            self._core.failed.emit(last_line or tr("The paragraph model could not be installed."))
        self.advanced.emit()


@cache
def installer_of(core: Core) -> Installer:
    return Installer(core)
