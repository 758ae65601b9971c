import struct

import pytest

from keyboard_app.documents.reading import authors_of

BODY, HTML, NAME, ADDRESS, SMTP = 0x1000, 0x1013, 0x0C1A, 0x0C1F, 0x5D01
END, FREE, TABLE = 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD


def chain(start, length):
    return [*range(start + 1, start + length), END]


def padded(data, size):
    return data + bytes(-len(data) % size)


def entry(name, kind, right, child, start, size):
    name = f"{name}\0".encode("utf-16-le")
    return struct.pack("<64sHBB3I36xIQ", name, len(name), kind, 1, FREE, right, child, start, size)


def compound_file(streams):
    """Short streams only. Sector 0 is the allocation table and sector 1 the one for short streams."""
    short, short_table, entries = b"", [], b""
    for number, (name, data) in enumerate(streams.items(), 1):
        entries += entry(name, 2, number + 1 if number < len(streams) else FREE, FREE, len(short_table), len(data))
        short += padded(data, 64)
        short_table += chain(len(short_table), len(padded(data, 64)) // 64)
    short_sectors = len(padded(short, 512)) // 512
    directory = padded(entry("Root Entry", 5, FREE, 1, 2, len(short)) + entries, 512)
    table = [TABLE, END, *chain(2, short_sectors), *chain(2 + short_sectors, len(directory) // 512)]
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H6x10I", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 2 + short_sectors, 0, 4096, 1, 1, END, 0, 0
    )
    tables = (struct.pack(f"<{len(each)}I", *each) for each in (table, short_table))
    return b"".join(part.ljust(512, b"\xff") for part in (header, *tables)) + padded(short, 512) + directory


def msg(properties):
    streams, listing = {}, bytes(32)
    for key, value in properties.items():
        kind, data = (0x0102, value) if isinstance(value, bytes) else (0x001F, value.encode("utf-16-le"))
        streams[f"__substg1.0_{key:04X}{kind:04X}"] = data
        listing += struct.pack("<HHIQ", kind, key, 6, len(data))
    return compound_file({**streams, "__properties_version1.0": listing})


REPLY = "Ja, gärna, Zoë.\r\n\r\nFrån: Bob\r\nSkickat: den 13 juni 2018 21:25\r\nTill: Ann\r\n\r\nKommer du?"
MESSAGE = msg({NAME: "Ann Lee", ADDRESS: "/O=GARDENS/CN=ANN", SMTP: "Ann@example.org", BODY: REPLY})


@pytest.mark.parametrize("name", ["a.msg", "no suffix"])
def test_the_senders_own_words_are_read(read, sample, name):
    assert authors_of(sample(name, MESSAGE)) == {"Ann Lee <ann@example.org>": 1}
    assert read(name, MESSAGE, author="Ann Lee") == (["Ja, gärna, Zoë."], [])
    assert read(name, MESSAGE, author="Bob")[0] == []


def test_a_message_may_have_only_html(read):
    html = b'<p>Yes, gladly.</p><hr><div id="divRplyFwdMsg">Bob</div><p>Coming?</p>'
    assert read("a.msg", msg({ADDRESS: "ann@example.org", HTML: html}), author="ann@example.org") == (
        ["Yes, gladly."],
        [],
    )


@pytest.mark.parametrize(
    ("content", "cause"), [(MESSAGE[:1700], "damaged"), (b"README.md", "damaged"), (msg({NAME: "Ann"}), "no plain")]
)
def test_faults_are_named(read, content, cause):
    lines, [error] = read("a.msg", content)
    assert lines == [] and cause in error
