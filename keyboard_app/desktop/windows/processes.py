"""The name and the rights of a process."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_size_t, create_string_buffer, create_unicode_buffer
from ctypes.wintypes import DWORD
from pathlib import PureWindowsPath

from keyboard_app.desktop.windows.api import advapi32, kernel32, last_failure

_QUERY_LIMITED_INFORMATION, _TOKEN_QUERY = 0x1000, 0x08
_TOKEN_INTEGRITY_LEVEL, _TOKEN_UI_ACCESS = 25, 26
_LONGEST_ANSWER = 128


def program_name(pid: int) -> str:
    path = create_unicode_buffer(1024)
    with _opened(pid) as process:
        kernel32.QueryFullProcessImageNameW(process, 0, path, byref(DWORD(len(path))))
    return PureWindowsPath(path.value).stem.lower()


def outranks_us(pid: int) -> bool:
    """Windows drops the input that we send to such a process, and reports no error.

    It goes by integrity level, which UIAccess raises: to that of an elevated program, if the user is an administrator.
    """
    try:
        return _token_number(pid, _TOKEN_INTEGRITY_LEVEL) > _token_number(os.getpid(), _TOKEN_INTEGRITY_LEVEL)
    except PermissionError:  # An administrator with an account of their own does not even let us ask.
        return True
    except OSError:  # It has gone.
        return False


def has_ui_access() -> bool:
    """Only a signed install for all users has it."""
    try:
        return bool(_token_number(os.getpid(), _TOKEN_UI_ACCESS))
    except OSError:
        return False


@contextmanager
def token_of(pid: int, rights: int) -> Iterator[int]:
    token = c_size_t()
    with _opened(pid) as process:
        if not (process and advapi32.OpenProcessToken(process, rights, byref(token))):
            raise last_failure()
    try:
        yield token.value
    finally:
        kernel32.CloseHandle(token)


def _token_number(pid: int, question: int) -> int:
    """The number that ends the answer. An integrity level is the last part of an identifier."""
    answer, length = create_string_buffer(_LONGEST_ANSWER), DWORD()
    with token_of(pid, _TOKEN_QUERY) as token:
        if not advapi32.GetTokenInformation(token, question, answer, len(answer), byref(length)):
            raise last_failure()
    return int.from_bytes(answer.raw[: length.value][-4:], "little")


@contextmanager
def _opened(pid: int) -> Iterator[int]:
    process = kernel32.OpenProcess(_QUERY_LIMITED_INFORMATION, False, pid)
    try:
        yield process
    finally:
        if process:
            kernel32.CloseHandle(process)
