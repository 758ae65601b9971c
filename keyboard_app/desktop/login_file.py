"""The file by which Linux or macOS starts a program at login."""

from pathlib import Path

from keyboard_app.errors import ForetypeError, reason
from keyboard_app.files import replacing
from keyboard_app.translation import tr


def set_login_file(path: Path, content: bytes | None) -> None:
    """None removes it."""
    try:
        if content is None:
            return path.unlink(missing_ok=True)
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ForetypeError(tr("Cannot change {path}: {reason}.", path=path, reason=reason(error))) from error
    with replacing(path, private=True) as file:  # launchd ignores one that others can write to.
        file.write(content)
