"""The folder that holds all personal data."""

import os
from pathlib import Path

import platformdirs

from keyboard_app.errors import ForetypeError, reason
from keyboard_app.translation import tr


def profile_folder() -> Path:
    home = os.environ.get("FORETYPE_HOME")
    return Path(home).expanduser() if home else platformdirs.user_data_path("foretype", appauthor=False)


def make_private_folder(folder: Path) -> None:
    try:
        for path in reversed([folder, *folder.parents]):
            if not path.is_dir():
                path.mkdir(0o700, exist_ok=True)
    except OSError as error:
        raise ForetypeError(
            tr("Cannot create the folder {folder}: {reason}.", folder=folder, reason=reason(error))
        ) from error
