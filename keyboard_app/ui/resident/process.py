"""The one process behind `foretype keyboard` and `foretype assist`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from keyboard_app.desktop.protocol import Event, Focused
from keyboard_app.keys import parse_chord
from keyboard_app.profile.setup import Setup
from keyboard_app.ui.application import run, start_qt
from keyboard_app.ui.opening import open_settings, open_words
from keyboard_app.ui.other_applications import Inbox, OtherApplications
from keyboard_app.ui.preferences import Preferences
from keyboard_app.ui.resident.instance import Instance
from keyboard_app.ui.resident.tray import Tray
from keyboard_app.ui.settings.neural_installer import first_offer
from keyboard_app.ui.widgets.floating import prepare_for_floating
from keyboard_app.ui.widgets.theme import apply_theme
from keyboard_app.ui.widgets.toast import Toast

if TYPE_CHECKING:  # Each is imported when it is first asked for, to spare the other's users its memory.
    from keyboard_app.ui.assistant.assistant import Assistant
    from keyboard_app.ui.keyboard.window import KeyboardWindow

# After the first news of the focus, for the field's kind to follow.
_FIELD_MS = 300


def reside(profile: Path, load_setup: Callable[[], Setup], request: str) -> int:
    """Carry out the request, in the Foretype that is running if there is one."""
    prepare_for_floating()
    app = start_qt()
    instance = Instance(profile)
    if not instance.claim():
        instance.request(request)
        return 0
    inbox = Inbox()
    try:
        app.setQuitOnLastWindowClosed(False)
        resident = Resident(load_setup(), inbox, request)
        instance.requested.connect(resident.request)
        try:
            return run(app)
        finally:
            resident.others.follower.want(False)  # What was typed last is finished now.
            resident.preferences.close()
    finally:
        inbox.link.close()
        instance.release()


class Resident(QObject):
    def __init__(self, setup: Setup, inbox: Inbox, request: str) -> None:
        super().__init__()
        self.preferences = Preferences(setup)
        self.others = OtherApplications(inbox, self.preferences)
        self.keyboard: KeyboardWindow | None = None
        self.assistant: Assistant | None = None
        self._dialogs: dict[str, QWidget] = {}  # They have no parent to keep them alive.
        self._toast = Toast()
        self._use_theme()
        self.preferences.changed.connect(self._use_theme)
        QApplication.styleHints().colorSchemeChanged.connect(self._use_theme)
        self.preferences.failed.connect(self._report)
        self.others.failed.connect(self._report)
        self.tray = Tray(self.preferences, self.request)
        self._first_request = request
        if request in ("toggle assistant", "toggle compose"):  # These are about the field in front.
            self.others.happened.connect(self._await_focus)
        else:
            self.request(request)
        if setup.problem:
            self._show(setup.problem)
        elif request in ("keyboard", "assist"):
            self._offer_paragraph_model()

    def request(self, command: str) -> None:
        if command == "start" and self.preferences.settings.opens:
            self.request(self.preferences.settings.opens)
        elif command in ("start", "welcome"):
            self._welcome()
        elif command == "toggle keyboard" and self.keyboard:
            self.keyboard.collapse(not self.keyboard.panel.collapsed)
        elif command in ("keyboard", "toggle keyboard"):
            self._open_keyboard()
        elif command == "assist":
            self._start_assistant()
            key = parse_chord(self.preferences.settings.toggle_key).label
            self._toast.say(f"Foretype is ready. {key} turns suggestions on.")
        elif command == "toggle assistant":
            self._start_assistant().toggle()
        elif command == "toggle compose":
            self._start_assistant().compose()
        elif command in ("settings", "words"):
            self._open_dialog(command)
        elif command == "quit":
            QApplication.exit()

    def _welcome(self) -> None:
        from keyboard_app.ui.resident.welcome import Welcome

        self._shut_keyboard()  # Or it would take the switch.
        welcome = self._dialogs["welcome"] = Welcome(self.preferences)
        welcome.finished.connect(self._welcomed)
        welcome.showMaximized()  # A switch that is a mouse button must land on it.
        self.others.link.activate(welcome.winId())

    def _welcomed(self, mode: str) -> None:
        if welcome := self._dialogs.pop("welcome", None):
            welcome.deleteLater()  # It holds an image of the whole screen.
        if mode := mode or self.preferences.settings.opens:
            self.request(mode)
            self._offer_paragraph_model()
        elif self.assistant is None:
            QApplication.exit()

    def _offer_paragraph_model(self) -> None:
        if offer := first_offer(self.preferences):
            self._toast.say(f"{self._toast.label.text()}\n\n{offer} It is in Settings.".strip())

    def _await_focus(self, event: Event) -> None:
        if isinstance(event, Focused):
            self.others.happened.disconnect(self._await_focus)
            QTimer.singleShot(_FIELD_MS, self, lambda: self.request(self._first_request))

    def _open_keyboard(self) -> None:
        if self.keyboard is None:
            from keyboard_app.ui.keyboard.window import KeyboardWindow

            self.keyboard = KeyboardWindow(self.preferences, self.others)
            self.keyboard.dialog_wanted.connect(self._open_dialog)
            self.keyboard.quit_wanted.connect(self._close_keyboard)
        self.keyboard.collapse(False)
        self.keyboard.show()

    def _shut_keyboard(self) -> None:
        if self.keyboard:
            self.keyboard.shut()
            self.keyboard = None

    def _close_keyboard(self) -> None:
        self._shut_keyboard()
        if self.assistant is None:
            QApplication.exit()

    def _start_assistant(self) -> "Assistant":
        if self.assistant is None:
            from keyboard_app.ui.assistant.assistant import Assistant

            self.assistant = Assistant(self.preferences, self.others)
            self.assistant.said.connect(self._toast.say)
            self.tray.follow(self.assistant)
        return self.assistant

    def _open_dialog(self, name: str) -> None:
        dialog = self._dialogs[name] = (open_settings if name == "settings" else open_words)(self.preferences)
        self._toast.hide()  # It could cover the dialog's tabs.
        if self.keyboard:
            self.keyboard.make_room_for(dialog)
        self.others.link.activate(dialog.winId())  # The keys that opened it gave us no right to the focus.

    def _use_theme(self) -> None:
        apply_theme(self.preferences.settings.theme)

    def _report(self, message: str) -> None:
        print(f"foretype: {message}", file=sys.stderr)
        self._show(message)

    def _show(self, message: str) -> None:
        if self.keyboard and not self.keyboard.panel.collapsed:
            self.keyboard.panel.tell(message)
        else:
            self._toast.say(message)
