"""The keys of the options layer that change a setting."""

from keyboard_app.access.layout_file import layout_names
from keyboard_app.profile.settings import THEMES, stepped
from keyboard_app.ui.keyboard.board import Board
from keyboard_app.ui.keyboard.trial import describe_access


def change_option(board: Board, command: str) -> str:
    """Returns what to tell the user, or nothing for a command that is not one of these."""
    preferences, settings = board.preferences, board.preferences.settings
    if command in ("slower", "faster"):
        name = "dwell_ms" if settings.access == "dwell" else "scan_ms"
        preferences.change(**{name: stepped(settings, name, 1 if command == "slower" else -1)})
        return describe_access(preferences.settings)
    if command in ("fainter", "stronger"):
        preferences.change(opacity=stepped(settings, "opacity", 1 if command == "stronger" else -1))
        return f"Opacity: {preferences.settings.opacity}%"
    if command == "colours":
        preferences.change(theme=_after(settings.theme, list(THEMES)))
        return f"Colours: {preferences.settings.theme}"
    if command == "keys":
        preferences.change(keyboard_size=_after(settings.keyboard_size, ["compact", "full"]))
        return f"Keys: {preferences.settings.keyboard_size}"
    if command == "layout":
        names = layout_names(preferences.profile)
        preferences.change(keyboard_layout=_after(board.layout_name, list(names)))
        return f"Layout: {names[board.layout_name]}"
    return ""


def _after(value: str, values: list[str]) -> str:
    return values[(values.index(value) + 1) % len(values)] if value in values else values[0]
