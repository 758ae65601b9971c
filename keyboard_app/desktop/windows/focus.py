"""Follows the focus from field to field."""

import threading
from ctypes import byref
from ctypes.wintypes import MSG
from dataclasses import replace
from queue import SimpleQueue

from keyboard_app.desktop.fields.browsers import is_browser, may_be_private
from keyboard_app.desktop.protocol import Changed, Emit, Field, Focused, Kind, Read
from keyboard_app.desktop.terminals import is_terminal
from keyboard_app.desktop.windows import edit_control
from keyboard_app.desktop.windows.api import OBJID_CARET, OBJID_CLIENT, WinEventProc, user32
from keyboard_app.desktop.windows.elements import Description
from keyboard_app.desktop.windows.foreground import class_of, focused_control, pid_of, shows_menu, title_of, top_level
from keyboard_app.desktop.windows.processes import program_name

_FOREGROUND, _MENU_OPENED, _MENU_CLOSED, _FOCUS = 0x0003, 0x0006, 0x0007, 0x8005
_MOVED, _VALUE_CHANGED, _SELECTION_CHANGED = 0x800B, 0x800E, 0x8014
_OUT_OF_CONTEXT = 0
_TERMINAL_CLASSES = {"consolewindowclass", "cascadia_hosting_window_class", "virtualconsoleclass", "mintty", "putty"}
_TERMINAL_PROGRAMS = {"hyper", "mobaxterm", "securecrt", "termius", "ttermpro"}


class Focus:
    def __init__(self, emit: Emit) -> None:
        self._emit = emit
        self._lock = threading.Lock()
        self._field: Field | None = None
        self._control = 0
        # The control, part and child that the last event named.
        self._announced = ""
        # Counts moves of the focus, so that a late answer about an earlier field is dropped.
        self._visit = 0
        # The serial of a read, or None to find out only what kind of field it is.
        self._questions: SimpleQueue[int | None] = SimpleQueue()
        self._last_serial = 0
        self._open_menus = 0
        self._callback = WinEventProc(self._on_event)
        self._watched_pid = 0
        self._change_hooks: list[int] = []

    def run(self) -> None:
        """The system's events arrive while this thread waits for a message."""
        threading.Thread(target=self._answer, daemon=True).start()
        for event in (_FOREGROUND, _MENU_OPENED, _MENU_CLOSED, _FOCUS):
            self._hook(event, 0)
        self.check()
        self._watch_changes()
        while user32.GetMessageW(byref(MSG()), 0, 0, 0) > 0:
            pass

    def check(self) -> None:
        """Catches a move whose event is late or missing. Quick enough for a hook."""
        if self._field is None or focused_control() != self._control:
            self._arrive()

    def read(self, serial: int) -> None:
        self._last_serial = serial
        self._questions.put(serial)

    def in_menu(self) -> bool:
        return self._open_menus > 0 or shows_menu()

    def _on_event(self, _hook: int, event: int, window: int, part: int, child: int, _thread: int, _time: int) -> None:
        if event in (_MENU_OPENED, _MENU_CLOSED):
            self._open_menus = max(0, self._open_menus + (1 if event == _MENU_OPENED else -1))
        elif event in (_FOREGROUND, _FOCUS):
            self.check()
            if event == _FOREGROUND:
                self._open_menus = 0
            elif top_level(window) == top_level(self._control) and not edit_control.is_edit(self._control):
                self._arrive(part, child)  # A browser has all its fields in one window.
            self._watch_changes()
        elif (event != _MOVED or part == OBJID_CARET) and top_level(window) == top_level(self._control):
            self._emit(Changed())

    def _hook(self, event: int, pid: int) -> int:
        return user32.SetWinEventHook(event, event, 0, self._callback, pid, 0, _OUT_OF_CONTEXT)

    def _watch_changes(self) -> None:
        """In the focused program alone: the whole desktop's would wake us all the time."""
        if (pid := pid_of(self._control)) == self._watched_pid:
            return
        for hook in self._change_hooks:
            user32.UnhookWinEvent(hook)
        self._watched_pid = pid
        self._change_hooks = [self._hook(event, pid) for event in (_MOVED, _VALUE_CHANGED, _SELECTION_CHANGED) if pid]

    def _arrive(self, part: int = OBJID_CLIENT, child: int = 0) -> None:
        with self._lock:
            self._control = control = focused_control()
            self._visit += 1
            window, pid = top_level(control), pid_of(control)
            application = program_name(pid)
            terminal = (
                class_of(window) in _TERMINAL_CLASSES or application in _TERMINAL_PROGRAMS or is_terminal(application)
            )
            announced, before = f"{control}:{part}:{child}", self._field or Field()
            field = Field(Kind.UNKNOWN, application, window, announced, pid, terminal)
            if edit_control.has_password_style(control):
                field = replace(field, kind=Kind.PASSWORD)
            elif announced == self._announced and before.kind is Kind.PASSWORD:
                field = before  # Applications announce the same field more than once.
            elif is_browser(application):
                field = replace(field, off_record=may_be_private(application, title_of(window)))
            self._announced = announced
            self._report(field)
        self._questions.put(None)

    def _report(self, field: Field) -> None:
        if field != self._field:
            self._field = field
            self._emit(Focused(field))

    def _answer(self) -> None:
        # Loading COM takes a while, and ties it to the thread that does so.
        from keyboard_app.desktop.windows.inspector import Inspector

        inspector = Inspector()
        while True:
            serial = self._questions.get()
            if serial is not None and serial != self._last_serial:
                self._emit(Read(serial))  # A slow application must not build up a queue.
                continue
            self.check()
            with self._lock:
                assert self._field
                visit, control, application = self._visit, self._control, self._field.application
            description, read = inspector.inspect(control, application, serial)
            self.check()
            with self._lock:
                assert self._field
                if visit != self._visit:
                    read = None
                elif description and description.kind is Kind.PASSWORD:
                    self._report(_described(self._field, description._replace(terminal=self._field.terminal)))
                elif self._field.terminal or edit_control.has_password_style(control):
                    read = read and replace(read, text=None)  # Whatever UI Automation makes of it.
                elif description:
                    self._report(_described(self._field, description))
                if serial is not None:
                    self._emit(read or Read(serial))
            inspector.note_passwords()


def _described(field: Field, description: Description) -> Field:
    return replace(field, **description._replace(identity=description.identity or field.identity)._asdict())
