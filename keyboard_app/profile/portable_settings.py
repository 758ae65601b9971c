"""Which settings an imported profile may bring to this computer."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from keyboard_app.errors import ForetypeError, reason
from keyboard_app.resources import find_model

_VERSION = 1
# Another screen has other places, and a switch that is not plugged in here would leave no way to type.
_OF_ONE_COMPUTER = ("keyboard_place", "list_place", "revert_to", "access", "switch", "step_switch", "private")
# Each system keeps other shortcuts for itself.
_OF_ONE_SYSTEM = ("toggle_key", "compose_key", "accept_keys", "dismiss_key")


def read_settings(profile: Path) -> dict[str, Any]:
    path = profile / "settings.json"
    try:
        settings = json.loads(path.read_bytes())
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise ForetypeError(f"Cannot read {path}: {reason(error)}.") from error
    except (ValueError, RecursionError):
        settings = None
    if not isinstance(settings, dict):
        raise ForetypeError(f"Cannot read {path}: it is damaged, so mend or delete it first.")
    return settings


def merged_settings(profile: Path, incoming: dict[str, Any], system: str) -> dict[str, Any] | None:
    """None if nothing would change. The values themselves are checked whenever settings are loaded."""
    present = read_settings(profile)
    if any(settings.get("version", _VERSION) != _VERSION for settings in (present, incoming)):
        raise ForetypeError("Cannot merge settings that were written by a newer Foretype.")
    unconfirmed = incoming.get("revert_to")
    incoming = incoming | (unconfirmed if isinstance(unconfirmed, dict) else {})
    left_out = {*_OF_ONE_COMPUTER, *(_OF_ONE_SYSTEM if system != sys.platform else ())}
    model = incoming.get("model")
    # Merely looking at a path on a network share would contact that computer.
    if not isinstance(model, str) or model.replace("\\", "/").startswith("//") or not os.path.isfile(find_model(model)):
        left_out.add("model")
    merged = {name: value for name, value in incoming.items() if name not in left_out} | present
    return merged if merged != present else None
