"""The "keystrokes saved" figure."""

from dataclasses import dataclass

from keyboard_app.editing.buffer import Edit


@dataclass(frozen=True)
class Savings:
    keys: int = 0
    # The keys that the same text would have needed with no suggestions.
    unaided_keys: int = 0

    @property
    def saved(self) -> int:
        return max(self.unaided_keys - self.keys, 0)

    @property
    def percent(self) -> int:
        return round(100 * self.saved / max(self.unaided_keys, 1))

    def after(self, edit: Edit) -> "Savings":
        """Count one key press or click, which made this edit."""
        written = len(edit.insert) - edit.delete - edit.delete_after
        return Savings(self.keys + 1, self.unaided_keys + written)
