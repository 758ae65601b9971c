import bz2
import gzip
import lzma
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keyboard_app.documents import expansion
from keyboard_app.documents.reading import ReadOptions, read_document

MEGABYTE = b"We went on and on. \n" * 50_000


@pytest.fixture
def low_limit(monkeypatch):
    monkeypatch.setattr(expansion, "ALWAYS_ALLOWED", 3_000_000)


def test_members_are_sorted_and_a_bad_one_is_named(read, zipped):
    members = {
        "c.zip": zipped({"d.txt.gz": gzip.compress(b"Third.")}),
        "b/": "",
        "b/page.HTML": "<p>Second.</p>",
        "a.txt": "First.",
        "a.pdf": "not one",
        "__MACOSX/a.txt": "Litter.",
        ".git/notes.txt": "Litter.",
    }
    assert read("all.zip", zipped(members)) == (
        ["First.", "Second.", "Third."],
        ["Cannot read all.zip/a.pdf: it is damaged, or not a PDF."],
    )


def test_progress_adds_up_to_the_archive(sample, zipped):
    path, steps = sample("a.zip", zipped({"a.txt": MEGABYTE, "b.txt": MEGABYTE}, zipfile.ZIP_STORED)), []
    assert len("".join(read_document(path, ReadOptions(), pytest.fail, steps.append))) == 2_000_000
    assert sum(steps) == path.stat().st_size


def test_an_encrypted_member_is_named(read, zipped):
    data = bytearray(zipped({"a.txt": "Hidden."}))
    data[data.index(b"PK\1\2") + 8] |= 1
    assert read("a.zip", data) == ([], ["Cannot read a.zip/a.txt: it is encrypted with a password."])


def test_a_repeated_sentence_is_no_bomb(read):
    lines, errors = read("a.txt.gz", gzip.compress(MEGABYTE * 5))
    assert (len(lines), errors) == (250_000, [])


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("xz", lzma), ("bz2", bz2)])
def test_a_compressed_bomb_gives_no_text(read, low_limit, suffix, module):
    lines, [error] = read(f"a.{suffix}", module.compress(MEGABYTE[:200_000]) * 60)
    assert lines == [] and "archive bomb" in error


def test_zip_bombs_give_no_text(read, zipped, low_limit):
    inner = zipped({"a.txt": MEGABYTE})
    for name, members in [
        ("a.zip", {"a.txt": MEGABYTE * 4}),
        ("a.zip", {f"{number}.zip": inner for number in range(4)}),
        ("a.zip", {"a.txt.gz": gzip.compress(MEGABYTE) * 4}),
        ("a.docx", {"word/document.xml": MEGABYTE * 4}),
    ]:
        lines, [error] = read(name, zipped(members))
        assert lines == [] and error.startswith(f"Cannot read {name}: ") and "archive bomb" in error


def test_endless_nesting_is_refused(read, zipped):
    data = zipped({"a.txt": "Deep."})
    for _ in range(5):
        data = zipped({"a.zip": data})
    assert read("a.zip", data) == ([], ["Cannot read a.zip: its archives are nested more than 4 deep."])


@settings(derandomize=True, max_examples=300)
@given(st.integers(0, 215), st.integers(0, 255))
def test_a_changed_byte_never_gives_wrong_text(read, zipped, position, value):
    data = bytearray(zipped({"a.txt": "First.", "b.txt": "Second."}))
    data[position % len(data)] = value
    assert set(read("a.zip", data)[0]) <= {"First.", "Second."}
