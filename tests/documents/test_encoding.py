import pytest

from keyboard_app.documents import plain
from keyboard_app.documents.text_file import open_text

CASES = [
    *((text, "cp1252", "en") for text in ("I don’t know", "Zoë", "5 €", "naïve", "Zoë’s café – “£5”")),
    ("Viele Grüße", "cp1252", "de"),
    ("Ein „Gruß“", "cp1252", "de"),
    ("Œuvre", "cp1252", "fr"),
    ("Już późno", "cp1250", "pl"),
    ("Işık", "cp1254", "tr"),
    ("Да", "cp1251", "ru"),
    ("Der Bär läuft am Morgen über die Straße und grüßt jeden, der ihm dort im Dorf begegnet.", "mac-roman", "de"),
    ("Привет, как дела?", "cp1251", "en"),
]


@pytest.mark.parametrize(("text", "encoding", "language"), CASES)
def test_the_language_settles_a_short_text(read, sample, text, encoding, language):
    data = text.encode(encoding)
    assert read("a.txt", data, language=language) == read("a.md", data, language=language) == ([text], [])
    file, opened = open_text(sample("a.txt", data), language)
    assert opened == text
    assert file.save(opened).path.read_bytes() == data


@pytest.mark.parametrize("text", ["The café costs ", "Tea’s “nice” at Zoë’s café. " * 40 + "Only ", "Привет, мир "])
def test_a_stray_byte_leaves_utf8_readable(read, sample, text):
    data, whole = text.encode() + b"\xa35", text + "£5"
    assert read("a.txt", data) == read("a.html", data) == ([whole], [])
    file, opened = open_text(sample("a.txt", data))
    assert opened == whole
    assert file.save(opened).path.read_bytes() == whole.encode()


def test_a_stray_byte_may_come_late_or_last(read, monkeypatch):
    monkeypatch.setattr(plain, "BLOCK_BYTES", 16)
    assert read("a.txt", b"We went to the\nstation caf\xe9") == (["We went to the", "station café"], [])


def test_a_byte_that_is_no_character_is_named(read):
    assert read("a.txt", "Zoë’s café".encode() + b"\x81") == ([], ["Cannot read a.txt: part of it is not utf-8 text."])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("word", ["tea", "café"])
def test_terminal_codes_are_no_part_of_the_text(read, word, encoding):
    text = f"\x1b]0;title\x07\x1b[1;31mHot\x1b(B\x1b[m \x1b[38;5;208m{word}\x1b[0m\x1b[K"
    assert read("a.log", text.encode(encoding)) == ([f"Hot {word}"], [])
