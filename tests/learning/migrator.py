"""A process that makes copies of a profile, and has children open each while something goes wrong."""

import itertools
import os
import resource
import shutil
import signal
import sqlite3
import sys
from functools import partial
from pathlib import Path

from keyboard_app.learning.store import Store

trouble, original, folder = sys.argv[1:]


def copy(name):
    return shutil.copytree(original, Path(folder, str(name)))


def open_in_child(profile, prepare):
    if child := os.fork():
        return child
    try:
        prepare()
        os._exit(0 if Store(profile).words("Radomirek") else 1)
    finally:
        os._exit(1)


def status_of(child):
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def die_at_write(number):
    """Just before that statement, of those that change the store or come after a change."""
    connect, seen = sqlite3.connect, itertools.count()

    def trace(statement):
        signs = "journal_mode", "ALTER", "UPDATE", "user_version =", "COMMIT", "instr"
        if any(sign in statement for sign in signs) and next(seen) == number:
            os.kill(os.getpid(), signal.SIGKILL)

    def traced(address, *arguments, **options):
        connection = connect(address, *arguments, **options)
        if address != ":memory:":
            connection.set_trace_callback(trace)
        return connection

    sqlite3.connect = traced


def kills():
    for number in itertools.count():
        status = status_of(open_in_child(copy(number), partial(die_at_write, number)))
        if status != -signal.SIGKILL:
            assert status == 0 and number > 8
            return


def full():
    """The words can be read, however little room there is."""
    for room in range(0, 100_000, 8192):
        limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room))
        assert status_of(open_in_child(copy(room), limit)) == 0


def race():
    for number in range(4):
        profile, (gate, opener) = copy(number), os.pipe()
        children = [open_in_child(profile, partial(os.read, gate, 1)) for _ in range(4)]
        os.write(opener, bytes(len(children)))
        assert not any(map(status_of, children))


{"kills": kills, "full": full, "race": race}[trouble]()
