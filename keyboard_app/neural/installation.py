"""Installs and removes the pretrained model. Importing this loads no large library."""

import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from keyboard_app.errors import ForetypeError, reason
from keyboard_app.neural import store
from keyboard_app.neural.catalog import DEFAULT, MODELS, Pretrained, SourceFile
from keyboard_app.translation import tr

__all__ = ["DEFAULT", "MODELS", "STAGE_NAMES", "Cancelled", "install", "installed", "remove"]

DOWNLOADING, CHECKING, CONVERTING = "Downloading", "Checking", "Converting"
STAGE_NAMES = {DOWNLOADING: tr("Downloading"), CHECKING: tr("Checking"), CONVERTING: tr("Converting")}

_Report = Callable[[str, float], None]
_CONVERTED = "model-"
_DOWNLOADS = "download-"


class Cancelled(ForetypeError):
    """The user stopped the installation. What was downloaded is kept for the next attempt."""


def installed(profile: Path) -> str:
    """The installed model's name, or "". Its files are checked only when it is loaded."""
    try:
        return store.find(profile).name
    except ForetypeError:
        return ""


def install(
    profile: Path, name: str, folder: Path | None, progress: Callable[[str, float], None], cancelled: Callable[[], bool]
) -> None:
    """Download the model, or read it from `folder`. `progress` is told the stage, and how much of that is done."""

    def report(stage: str, fraction: float) -> None:
        if cancelled():
            raise Cancelled(tr("The installation was cancelled."))
        progress(stage, min(fraction, 1.0))

    from filelock import FileLock, Timeout

    model, root = MODELS[name], store.neural_folder(profile)
    try:
        profile.mkdir(0o700, parents=True, exist_ok=True)
        root.mkdir(exist_ok=True)
        with FileLock(root / "install.lock", timeout=0):
            _clear_unused(profile)
            source = folder or _download(model, root / f"{_DOWNLOADS}{name}", report)
            _check(model, source, report, is_download=folder is None)
            try:
                _convert(name, source, root, report)
            finally:
                _clear_unused(profile)
            for downloads in root.glob(f"{_DOWNLOADS}*"):
                shutil.rmtree(downloads, ignore_errors=True)
    except Timeout as error:
        raise ForetypeError(tr("The neural model is being installed already.")) from error
    except OSError as error:
        raise ForetypeError(tr("Cannot install the neural model: {reason}.", reason=reason(error))) from error


def remove(profile: Path) -> None:
    """Delete the model and any unfinished download. On Windows, close the layer first."""
    root = store.neural_folder(profile)
    try:
        with suppress(FileNotFoundError):
            (root / store.MANIFEST).unlink(missing_ok=True)
            shutil.rmtree(root)
    except OSError as error:
        raise ForetypeError(tr("Cannot remove {root}: {reason}.", root=root, reason=reason(error))) from error


def _download(model: Pretrained, folder: Path, report: _Report) -> Path:
    from keyboard_app.neural.download import download

    folder.mkdir(exist_ok=True)
    done = 0

    def arrived(length: int) -> None:
        report(DOWNLOADING, (done + length) / model.download_bytes)

    for file in model.files:
        arrived(0)
        download(model.address + file.name, folder / file.name, file.size, arrived)
        done += file.size
    return folder


def _check(model: Pretrained, folder: Path, report: _Report, is_download: bool) -> None:
    for number, file in enumerate(model.files):
        report(CHECKING, number / len(model.files))
        path = folder / file.name
        if not path.is_file():
            raise ForetypeError(tr("There is no {name} in {folder}.", name=file.name, folder=folder))
        if _matches(path, file):
            continue
        if not is_download:
            raise ForetypeError(tr("{path} is damaged, or is not the file of {model}.", path=path, model=model.title))
        path.unlink()
        raise ForetypeError(tr("The download of {name} is damaged; try again.", name=file.name))


def _matches(path: Path, file: SourceFile) -> bool:
    import hashlib  # It loads OpenSSL, which takes 4 MB.

    with open(path, "rb") as opened:
        return path.stat().st_size == file.size and hashlib.file_digest(opened, "sha256").hexdigest() == file.sha256


def _convert(name: str, source: Path, root: Path, report: _Report) -> None:
    from keyboard_app.neural.conversion import convert

    target = Path(tempfile.mkdtemp(prefix=_CONVERTED, dir=root))
    convert(source, target, MODELS[name].shape, lambda fraction: report(CONVERTING, fraction))
    report(CONVERTING, 1)
    store.switch_to(target, name)


def _clear_unused(profile: Path) -> None:
    """Earlier models, and conversions that failed or were killed. What is still open on Windows goes next time."""
    in_use = store.find(profile).folder if installed(profile) else None
    for folder in store.neural_folder(profile).glob(f"{_CONVERTED}*"):
        if folder != in_use:
            shutil.rmtree(folder, ignore_errors=True)
