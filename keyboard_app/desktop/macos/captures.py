"""The captured keys and buttons, as they lie on one layout."""

from collections.abc import Collection, Sequence

from keyboard_app.desktop.macos.codes import MODIFIER_CODES
from keyboard_app.desktop.macos.layout import Layout
from keyboard_app.desktop.protocol import Capture
from keyboard_app.keys import BUTTONS
from keyboard_app.translation import tr

# A key code, or the name of a button.
Control = int | str


class Captures:
    def __init__(self, captures: Sequence[Capture], layout: Layout) -> None:
        self.wanted = tuple(captures)
        self._exact: dict[tuple[Control, frozenset[str]], Capture] = {}
        self._switches: dict[Control, Capture] = {}
        self._keyless: list[Capture] = []
        for capture in captures:
            chord = capture.chord
            places = [(chord.key, chord.modifiers)] if chord.key in BUTTONS else layout.keys_for_chord(chord)
            if not places:
                self._keyless.append(capture)
            for control, modifiers in places:
                self._exact[control, modifiers] = capture
                if capture.any_modifiers:
                    self._switches[control] = capture

    def find(self, control: Control, modifiers: frozenset[str]) -> Capture | None:
        return self._exact.get((control, modifiers)) or self._switches.get(control)

    @property
    def has_key_switch(self) -> bool:
        """Whether secure input would silence a switch. It spares the modifiers and the mouse."""
        return any(isinstance(control, int) and control not in MODIFIER_CODES for control in self._switches)

    def problems(self, system_shortcuts: Collection[tuple[int, frozenset[str]]]) -> list[str]:
        keyless = [
            tr(
                "This keyboard layout has no key for {key}: choose another in Foretype's settings.",
                key=capture.chord.label,
            )
            for capture in self._keyless
        ]
        return keyless + [
            tr(
                "{key} is also a macOS shortcut: choose another key in Foretype's settings, "
                "or turn the shortcut off in System Settings > Keyboard > Keyboard Shortcuts.",
                key=capture.chord.label,
            )
            for place, capture in self._exact.items()
            if place in system_shortcuts
        ]
