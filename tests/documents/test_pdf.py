import base64
import textwrap
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

PICTURE = "q 99 0 0 99 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"


def page(*lines):
    """An empty line is a gap."""
    return "BT /F 12 Tf 14 TL 72 720 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"


def pdf(*pages, trailer=""):
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    for content in pages:
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]{font}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(content)}>>stream\n{content}\nendstream")
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    return f"{text}{table}trailer<</Root 1 0 R/Size {len(objects) + 1}{trailer}>>\nstartxref\n{len(text)}\n%%EOF"


def test_words_are_mended_and_lines_joined(read):
    lines = ["Our trip", "", "It was a most extra-", "ordinary day, and so", "we all went home.", "", "Then we slept."]
    assert read("a.pdf", pdf(page(*lines))) == (
        ["Our trip", "It was a most extraordinary day, and so we all went home.", "Then we slept."],
        [],
    )


def test_a_hyphen_of_the_word_stays(read):
    lines, _ = read("a.pdf", pdf(page("A well-known and well-", "known spot in Baden-", "Baden.")))
    assert lines == ["A well-known and well-known spot in Baden-Baden."]


def test_a_word_runs_past_page_numbers_and_running_heads(read):
    first = page("Diary", "", "", "We set off early and", "walked to the light-", "", "", "1")
    second = page("Diary", "", "", "house, where we ate", "our lunch.", "", "", "2")
    assert read("a.pdf", pdf(first, second))[0] == [
        "We set off early and walked to the lighthouse, where we ate our lunch."
    ]


def test_a_repeated_sentence_is_no_running_head(read):
    lines, _ = read("a.pdf", pdf(*[page(*["We went on."] * 8)] * 3))
    assert " ".join(lines).count("We went on.") == 24


def test_scanned_encrypted_and_damaged_files_are_told_apart(read):
    lock = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -1/O<{'11' * 32}>/U<{'22' * 32}>>>"
    assert "scanned" in read("a.pdf", pdf(PICTURE))[1][0]
    assert "encrypted" in read("a.pdf", pdf(page("Hidden."), trailer=lock))[1][0]
    assert "damaged" in read("a.pdf", pdf(page("Cut."))[:60])[1][0]


@pytest.mark.parametrize(
    ("filters", "wrap"),
    [
        (b"/FlateDecode", bytes),
        (b"[/FlateDecode/FlateDecode]", zlib.compress),
        (b"[/ASCII85Decode/FlateDecode]", lambda data: base64.a85encode(data) + b"~>"),
    ],
)
def test_a_packed_page_is_read_unless_it_is_a_bomb(read, filters, wrap):
    def packed(spaces):
        stream = wrap(zlib.compress(page("Typed.").encode() + b" " * spaces))
        dictionary = b"/Filter%s/Length %d>>stream\n" % (filters, len(stream))
        return pdf("").encode().replace(b"/Length 0>>stream\n", dictionary + stream)

    assert read("a.pdf", packed(1_000_000)) == (["Typed."], [])
    lines, [error] = read("a.pdf", packed(30_000_000))
    assert lines == [] and "archive bomb" in error


def test_scanned_pages_among_others_are_counted(read):
    lines, [error] = read("a.pdf", pdf(page("Typed."), PICTURE))
    assert lines == ["Typed."] and "1 of its 2 pages are scanned" in error


@settings(derandomize=True, max_examples=30)
@given(st.lists(st.text("abcde", min_size=1, max_size=9), min_size=1, max_size=30), st.integers(10, 50))
def test_a_paragraph_comes_back_at_any_width(read, words, width):
    text = " ".join(words)
    assert read("a.pdf", pdf(page(*textwrap.wrap(text, width)))) == ([text], [])


@pytest.mark.parametrize(
    ("start", "end", "language", "whole"),
    [
        ("part", "time", "en", "part-time"),
        ("self", "esteem", "", "self-esteem"),
        ("x", "ray", "en", "x-ray"),
        ("hos", "pital", "en", "hospital"),
        ("car", "pet", "en", "carpet"),
        ("Rado", "mirek", "en", "Radomirek"),
        ("donnez", "moi", "fr", "donnez-moi"),
        ("Kinder", "schaukel", "de", "Kinderschaukel"),
    ],
)
def test_the_vocabulary_tells_a_compound_from_a_broken_word(read, start, end, language, whole):
    assert read("a.pdf", pdf(page(f"see {start}-", f"{end} now")), language=language) == ([f"see {whole} now"], [])
