"""Starts a process that keeps our UIAccess. One that `subprocess` starts loses it, unlike one given our own token."""

import ctypes
import os
import subprocess
import weakref
from ctypes import byref, c_size_t, create_unicode_buffer, sizeof
from ctypes.wintypes import DWORD, WORD
from importlib import import_module

from keyboard_app.desktop.windows.api import advapi32, kernel32, last_failure
from keyboard_app.desktop.windows.processes import token_of

# By name, because the type checker sees this module as empty on other systems.
msvcrt = import_module("msvcrt")

_TOKEN_ASSIGN_PRIMARY, _TOKEN_DUPLICATE, _TOKEN_QUERY = 0x01, 0x02, 0x08
_STARTF_USESTDHANDLES, _CREATE_NO_WINDOW = 0x100, 0x08000000
_INFINITE = 0xFFFFFFFF


class _StartupInfo(ctypes.Structure):
    _fields_ = (
        ("size", DWORD),
        ("names", c_size_t * 3),
        ("console_layout", DWORD * 7),
        ("flags", DWORD),
        ("show", WORD),
        ("reserved_size", WORD),
        *((name, c_size_t) for name in ("reserved", "input", "output", "errors")),
    )


class _ProcessInfo(ctypes.Structure):
    _fields_ = (("process", c_size_t), ("thread", c_size_t), ("pid", DWORD), ("thread_id", DWORD))


class Child:
    """As much of a `Popen` with two pipes as the link uses."""

    def __init__(self, command: list[str]) -> None:
        self._command = command
        (its_input, our_output), (our_input, its_output) = os.pipe(), os.pipe()
        self.stdin, self.stdout = os.fdopen(our_output, "wb"), os.fdopen(our_input, "rb")
        try:
            started = _start(command, its_input, its_output)
        finally:
            os.close(its_input)
            os.close(its_output)
        kernel32.CloseHandle(started.thread)
        self.pid, self._handle = started.pid, started.process
        weakref.finalize(self, kernel32.CloseHandle, self._handle)

    def wait(self, timeout: float | None = None) -> int:
        if kernel32.WaitForSingleObject(self._handle, _INFINITE if timeout is None else round(1000 * timeout)):
            raise subprocess.TimeoutExpired(self._command, timeout or 0)
        status = DWORD()
        kernel32.GetExitCodeProcess(self._handle, byref(status))
        return status.value

    def kill(self) -> None:
        kernel32.TerminateProcess(self._handle, 1)


def _start(command: list[str], its_input: int, its_output: int) -> _ProcessInfo:
    for descriptor in (its_input, its_output):
        os.set_inheritable(descriptor, True)
    startup, started = _StartupInfo(size=sizeof(_StartupInfo), flags=_STARTF_USESTDHANDLES), _ProcessInfo()
    startup.input, startup.output = msvcrt.get_osfhandle(its_input), msvcrt.get_osfhandle(its_output)
    line = create_unicode_buffer(subprocess.list2cmdline(command))
    with token_of(os.getpid(), _TOKEN_ASSIGN_PRIMARY | _TOKEN_DUPLICATE | _TOKEN_QUERY) as token:
        if not advapi32.CreateProcessAsUserW(
            token, None, line, None, None, True, _CREATE_NO_WINDOW, None, None, byref(startup), byref(started)
        ):
            raise last_failure()
    return started
