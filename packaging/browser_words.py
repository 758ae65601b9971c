"""Writes assets/browsers from the translations of Chromium and Firefox.

    python3 packaging/browser_words.py [FOLDER]

It needs Debian's chromium-l10n and firefox-esr-l10n-all. FOLDER is /usr/lib, or the same in their unpacked files.
"""

import re
import struct
import sys
import zipfile
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

_ASSETS = Path(__file__).resolve().parent.parent / "assets" / "browsers"
# Version 5 of Chromium's resource packs: a header, a table of resources, and a table of aliases.
_HEADER, _RESOURCE, _ALIAS = struct.Struct("<IB3xHH"), struct.Struct("<HI"), struct.Struct("<HH")
_CHROMIUM_TITLES = ["IDS_ACCESSIBLE_INCOGNITO_WINDOW_TITLE_FORMAT", "IDS_ACCESSIBLE_GUEST_WINDOW_TITLE_FORMAT"]
_CHROMIUM_SEARCH = """IDS_TASK_MANAGER_SEARCH_PLACEHOLDER IDS_ACC_OMNIBOX_SUGGESTION_TYPE_SEARCH IDS_ACCNAME_FIND
IDS_APP_SEARCH_KEY IDS_TAB_SEARCH_TAB_NAME IDS_SETTINGS_SITE_SETTINGS_ALL_SITES_SEARCH""".split()
_FIREFOX_TITLES = re.compile(r"^browser-main-private-(?:window-title|suffix-for-content) =(.*(?:\n .*)*)", re.M)
# In Fluent: the line that opens a choice, the name of a choice, and the browser's own name.
_FLUENT_SYNTAX = re.compile(r"\{.*->|^ *\*?\[.*?\]|\{.*?\}|\}", re.M)
_PUNCTUATION = " -–—:․,()（）«»\u200e\u200f"
_SHORTEST_MARK = 4


def main(libraries: Path) -> None:
    brackets = [text for title in chromium(libraries, _CHROMIUM_TITLES) for text in re.findall("[(（].*[)）]", title)]
    write(
        "private-windows.txt",
        "What Chromium and Firefox add to a private window's title.",
        brackets,
        firefox(libraries),
    )
    write("search-boxes.txt", "What Chromium calls a search box.", chromium(libraries, _CHROMIUM_SEARCH))


def write(name: str, heading: str, *sources: Iterable[str]) -> None:
    lines = sorted({text.strip() for source in sources for text in source if text})
    _ASSETS.mkdir(exist_ok=True)
    (_ASSETS / name).write_text("\n".join([f"# {heading} Made by packaging/browser_words.py.", *lines, ""]), "utf-8")


def chromium(libraries: Path, names: list[str]) -> Iterator[str]:
    for index in (libraries / "chromium" / "locales").glob("*.pak.info"):
        if (pack := index.with_suffix("")).exists():
            numbers = {name: int(number) for name, number, _ in (line.split(",") for line in index.read_text().split())}
            strings = _unpacked(pack.read_bytes())
            yield from (strings.get(numbers.get(name, 0), b"").decode() for name in names)


def firefox(libraries: Path) -> Iterator[str]:
    yield "Private Browsing"  # American English has no language pack.
    for path in (libraries / "firefox-esr" / "browser" / "extensions").glob("langpack-*.xpi"):
        with zipfile.ZipFile(path) as pack:
            messages = pack.read(next(name for name in pack.namelist() if name.endswith("/browser/browser.ftl")))
        for title in _FIREFOX_TITLES.findall(messages.decode()):
            pieces = (piece.strip(_PUNCTUATION) for piece in _FLUENT_SYNTAX.sub("\n", title).splitlines())
            yield from (piece for piece in pieces if len(piece) >= _SHORTEST_MARK)


def _unpacked(pack: bytes) -> dict[int, bytes]:
    _version, _encoding, resources, aliases = _HEADER.unpack_from(pack)
    table_end = _HEADER.size + (resources + 1) * _RESOURCE.size
    table = list(_RESOURCE.iter_unpack(pack[_HEADER.size : table_end]))
    strings = {number: pack[start:end] for (number, start), (_, end) in pairwise(table)}
    for number, row in _ALIAS.iter_unpack(pack[table_end : table_end + aliases * _ALIAS.size]):
        strings[number] = strings[table[row][0]]
    return strings


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "/usr/lib"))
