"""The tray icon: says whether Foretype is listening, and reaches everything without a hotkey."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from keyboard_app.resources import asset
from keyboard_app.ui.preferences import Preferences
from keyboard_app.ui.widgets.theme import app_icon

if TYPE_CHECKING:
    from keyboard_app.ui.assistant.assistant import Assistant


class Tray(QSystemTrayIcon):
    def __init__(self, preferences: Preferences, request: Callable[[str], None]) -> None:
        super().__init__()
        self._preferences, self._request = preferences, request
        self._assistant: Assistant | None = None
        self.menu = QMenu()
        self.menu.aboutToShow.connect(self._fill_menu)
        self.setContextMenu(self.menu)
        self.activated.connect(self._clicked)
        self._show_state()
        self.show()

    def follow(self, assistant: "Assistant") -> None:
        self._assistant = assistant
        assistant.listening_changed.connect(self._show_state)
        self._show_state()

    def _show_state(self) -> None:
        listening = bool(self._assistant and self._assistant.listening)
        self._state = "Listening to your typing" if listening else "Not listening to your typing"
        self.setIcon(QIcon(str(asset("icons/listening.svg"))) if listening else app_icon())
        self.setToolTip(f"Foretype: {self._state.lower()}")
        self._fill_menu()

    def _fill_menu(self) -> None:
        menu, assistant = self.menu, self._assistant
        menu.clear()
        menu.addAction(self._state).setEnabled(False)
        if assistant is None:
            menu.addAction("Start the assistant", partial(self._request, "assist"))
        elif name := assistant.last_field.application:
            field, shown = assistant.last_field, name.replace("&", "&&")
            self._add_tick(f"Suggestions in {shown}", assistant.consent.allows(field), lambda: assistant.toggle(field))
            for label, key in (("Always", "always_in"), ("Never", "never_in")):
                listed = name in getattr(self._preferences.settings, key)
                self._add_tick(f"{label} in {shown}", listed, partial(self._list, key, name, not listed))
        menu.addSeparator()
        menu.addAction("Show or hide the keyboard", partial(self._request, "toggle keyboard"))
        menu.addAction("Compose box", partial(self._request, "toggle compose"))
        menu.addAction("My words", partial(self._request, "words"))
        menu.addAction("Settings", partial(self._request, "settings"))
        menu.addSeparator()
        menu.addAction("Quit", partial(self._request, "quit"))

    def _add_tick(self, text: str, ticked: bool, run: Callable[[], None]) -> None:
        action = self.menu.addAction(text, run)
        action.setCheckable(True)
        action.setChecked(ticked)

    def _list(self, key: str, name: str, wanted: bool) -> None:
        settings = self._preferences.settings
        lists = {key: tuple(n for n in getattr(settings, key) if n != name) for key in ("always_in", "never_in")}
        self._preferences.change(**lists | {key: lists[key] + (name,) * wanted})

    def _clicked(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            self.menu.popup(self.geometry().center())
