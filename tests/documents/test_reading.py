import bz2
import gzip
import io
import lzma
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keyboard_app.documents import plain
from keyboard_app.documents.reading import ReadOptions, read_document

PROSE = "The café by the station opens at nine, and the crème brûlée is gone by noon."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_common_encodings(read, encoding):
    assert read("a.txt", f"{PROSE}\r\n{PROSE}".encode(encoding)) == ([PROSE, PROSE], [])


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("XZ", lzma), ("bz2", bz2)])
def test_a_compressed_file_has_the_format_of_its_inner_suffix(read, sample, suffix, module):
    assert read(f"a.JSONL.{suffix}", module.compress(b'{"text": "We left."}')) == (["We left."], [])
    assert list(plain.read_blocks(sample(f"a.{suffix}", module.compress(b"We left.")))) == ["We left."]
    cut = module.compress(PROSE.encode())[:-12]
    assert read(f"a.{suffix}", cut) == ([], [f"Cannot read a.{suffix}: it is damaged or incomplete."])


def test_a_large_file_comes_in_blocks_of_whole_lines_with_progress(sample):
    path, steps, errors = sample("large.txt", f"{PROSE}\n" * 160_000), [], []
    blocks = list(read_document(path, ReadOptions(), errors.append, steps.append))
    assert len(blocks) > 2 and all(block.endswith("noon.\n") for block in blocks)
    assert "".join(blocks).count(PROSE) == 160_000 and not errors
    assert len(steps) > 1 and sum(steps) == path.stat().st_size


def test_a_record_may_span_blocks(read, monkeypatch):
    monkeypatch.setattr(plain, "BLOCK_BYTES", 16)
    text = "We walked all the way to the old harbour."
    assert read("a.jsonl", f'{{"text": "{text}"}}\n' * 2) == ([text, text], [])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.DOC", "words", "old Word format"),
        ("a.rtf", "words", "not a Rich Text file"),
        ("a.pst", "words", "Outlook mailbox"),
        ("a.pages", "words", "Apple Pages"),
        ("a.jpg", "words", "an image"),
        ("a.tar.gz", gzip.compress(b"words"), "unpack it first"),
        ("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "encrypted"),
        ("a.bin", bytes(range(256)), "binary"),
    ],
)
def test_other_formats_are_named(read, name, content, cause):
    lines, [error] = read(name, content)
    assert lines == [] and error.startswith(f"Cannot read {name}: ") and cause in error


def test_a_missing_file_is_skipped(tmp_path):
    errors = []
    assert list(read_document(tmp_path / "gone.txt", ReadOptions(), errors.append)) == []
    assert str(errors[0]).endswith("gone.txt: no such file or directory.")


class Pipe(io.BytesIO):
    def seekable(self):
        return False


@pytest.mark.parametrize(
    ("data", "column"),
    [
        (b"We left.", ""),
        (gzip.compress(b"We left."), ""),
        (b"<!DOCTYPE html><p>We left.", ""),
        (b"1/2/24, 21:05 - Ann: We left.", ""),
        (b"From: ann@example.org\nMIME-Version: 1.0\n\nWe left.", ""),
        (b"id,said\n1,We left.", "said"),
        (b'{"said": "We left."}', "said"),
    ],
)
def test_standard_input_is_recognised_by_content(monkeypatch, data, column):
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=Pipe(data)))
    assert list(read_document(Path("-"), ReadOptions(column=column), pytest.fail)) == ["We left.\n"]


@settings(derandomize=True, max_examples=200)
@given(
    st.sampled_from("rtf msg txt md html docx pdf mbox eml csv tsv jsonl zip gz xz bz2".split()),
    st.binary(max_size=60) | st.lists(st.sampled_from([*'\n\r",;\t <>{}[]:@=\0é', "From", "text"])).map("".join),
)
def test_no_content_raises(read, suffix, content):
    _, errors = read(f"a.{suffix}", content)
    assert all(error.startswith("Cannot read ") and error.endswith(".") and "\n" not in error for error in errors)
