"""Settings, kept as JSON in the profile."""

import json
from collections.abc import Container
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from keyboard_app.errors import ForetypeError, reason
from keyboard_app.files import replacing
from keyboard_app.personal.profile import make_private_folder

FORMAT_VERSION = 1
FONT_SIZES = range(8, 73)
SLOT_COUNTS = range(1, 10)  # One digit key each.
THEMES = ("system", "light", "dark")
_CHOICES: dict[str, Container[Any]] = {"font_size": FONT_SIZES, "suggestions": SLOT_COUNTS, "theme": THEMES}


@dataclass(frozen=True)
class Settings:
    font_size: int = 16
    suggestions: int = 5
    theme: str = "system"
    allow_offensive: bool = False
    model: str = "en"  # A language code, or the path of a model file.


class SettingsFile:
    def __init__(self, profile: Path) -> None:
        self.path = profile / "settings.json"

    def load(self) -> tuple[Settings, str]:
        """The settings, and a sentence about any that could not be used. A bad file never stops typing."""
        try:
            stored = self._read()
        except ForetypeError as error:
            return Settings(), f"{error} The default settings are in use."
        values, problem = {}, ""
        for field in fields(Settings):
            value = stored.get(field.name, field.default)
            if type(value) is field.type and value in _CHOICES.get(field.name, [value]):
                values[field.name] = value
            else:
                problem = f"In {self.path}, {field.name} cannot be {json.dumps(value)}: its default is in use."
        return Settings(**values), problem

    def change(self, **changes: object) -> None:
        """Only these keys are written, so those set by another window or release are kept."""
        make_private_folder(self.path.parent)
        try:
            stored = self._read()
        except _Unreadable:
            stored = {}
            with replacing(self.path.with_name("settings.damaged.json"), private=True) as file:
                file.write(self.path.read_bytes())
        with replacing(self.path, private=True) as file:
            file.write(json.dumps({**stored, "version": FORMAT_VERSION, **changes}, indent=2).encode())

    def _read(self) -> dict[str, Any]:
        try:
            stored = json.loads(self.path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise ForetypeError(f"Cannot read {self.path}: {reason(error)}.") from error
        except (ValueError, RecursionError) as error:
            raise _Unreadable(f"Cannot read {self.path}: it is not valid JSON ({error}).") from error
        if not isinstance(stored, dict):
            raise _Unreadable(f"Cannot read {self.path}: it is not a JSON object.")
        if stored.get("version", FORMAT_VERSION) != FORMAT_VERSION:
            raise ForetypeError(f"Cannot use {self.path}: it was written by a newer Foretype.")
        return stored


class _Unreadable(ForetypeError):
    pass
