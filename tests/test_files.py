"""Saving while another program holds the file, as Windows' virus scanners do."""

import errno
import os

import pytest

from keyboard_app import files
from keyboard_app.errors import ForetypeError


def refuse(monkeypatch, times, winerror):
    """Returns the pauses that were made."""
    replace, pauses = os.replace, []

    def held(source, target):
        if len(pauses) >= times:
            return replace(source, target)
        error = PermissionError(errno.EACCES, "Access is denied")
        error.winerror = winerror
        raise error

    monkeypatch.setattr(os, "replace", held)
    monkeypatch.setattr(files.time, "sleep", pauses.append)
    return pauses


@pytest.fixture
def letter(tmp_path):
    (tmp_path / "letter.txt").write_bytes(b"old")
    return tmp_path / "letter.txt"


@pytest.mark.parametrize("winerror", [5, 32, 33])
def test_a_file_that_is_held_for_a_moment_is_saved(letter, monkeypatch, winerror):
    refuse(monkeypatch, 3, winerror)
    with files.replacing(letter) as file:
        file.write(b"new")
    assert letter.read_bytes() == b"new"


@pytest.mark.parametrize(("winerror", "most_seconds"), [(32, 2), (None, 0)])
def test_a_lasting_refusal_leaves_the_old_file_alone(letter, monkeypatch, winerror, most_seconds):
    pauses = refuse(monkeypatch, 1000, winerror)
    with pytest.raises(ForetypeError, match="access is denied"), files.replacing(letter) as file:
        file.write(b"new")
    assert [path.read_bytes() for path in letter.parent.iterdir()] == [b"old"]
    assert sum(pauses) <= most_seconds
