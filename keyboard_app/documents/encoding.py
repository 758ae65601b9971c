"""Turns bytes into text. chardet tells the encoding, from among those that the language makes likely."""

import codecs
import re
from functools import cache

_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
_ASCII = bytes(range(128))
# chardet takes a text with many of these for a binary file.
_TERMINAL_CODES = rb"\x1b[\[\]\\]|\x1b\(B(?=\x1b)|\x07"
_ONE_LINE = 80
# With this many bytes beyond ASCII, of this many values, a text shows its own language.
_TELLING_BYTES, _TELLING_VALUES = 12, 4


def detect_encoding(data: bytes, language: str) -> str | None:
    """None for what is not text. Decode with `stray_bytes(language)`, as UTF-8 need not be pure."""
    import chardet  # Slow to load, and most runs of the app open no file.

    if b"\x1b" in data and b"\0" not in data:
        data = re.sub(_TERMINAL_CODES, b"", data)
    data = _without_strays(data, language)
    encoding = chardet.detect(
        data,
        max_bytes=len(data) or 1,
        prefer_superset=False,
        include_encodings=_candidates(data, language),
        no_match_encoding=None,
    )["encoding"]
    return "utf-8" if encoding == "ascii" else encoding  # What follows may need more than ASCII.


@cache
def stray_bytes(language: str) -> str:
    """The name of an error handler that reads what an older program added to a UTF-8 file."""

    def read(error: UnicodeError) -> tuple[str, int]:
        if not isinstance(error, UnicodeDecodeError) or error.encoding != "utf-8":
            raise error
        try:
            return error.object[error.start : error.end].decode(_encodings_of(language)[0]), error.end
        except UnicodeDecodeError:
            raise error from None

    name = f"foretype-stray-{language}"
    codecs.register_error(name, read)
    return name


def without_terminal_codes(text: str) -> str:
    if "\x1b" not in text:
        return text
    from wcwidth import strip_sequences

    return strip_sequences(text)


@cache
def _encodings_of(language: str) -> list[str]:
    """Windows's comes first. A language that chardet does not know gets those of English."""
    from chardet import EncodingEra
    from chardet.registry import REGISTRY

    in_use = EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO | EncodingEra.LEGACY_MAC | EncodingEra.DOS
    known = sorted((each for each in REGISTRY.values() if language in each.languages), key=lambda each: each.era)
    return [each.name for each in known if each.era in in_use] or _encodings_of("en")


def _candidates(data: bytes, language: str) -> list[str] | None:
    """None stands for all. The less there is to go by, the fewer: one curly quote is a letter in a dozen encodings."""
    beyond_ascii = data.translate(None, _ASCII)
    is_telling = len(beyond_ascii) >= min(_TELLING_BYTES, len(data) / 2) and len(set(beyond_ascii)) >= _TELLING_VALUES
    if is_telling or re.search(rb"(?i)<meta\b[^<>]*charset|<\?xml\b[^<>]*encoding", data[:4096]):
        return None
    return _UNICODE + _encodings_of(language)[: None if len(data) > _ONE_LINE else 1]


def _without_strays(data: bytes, language: str) -> bytes:
    """One stray byte would make chardet rule UTF-8 out, and every other accent would then be misread."""
    text = data.decode("utf-8", "ignore")
    valid = text.encode()
    strays = len(data) - len(valid)
    if not strays or b"\0" in data:
        return data
    # Bytes of other encodings form UTF-8 by chance too, but seldom, and hardly ever a character of the language.
    accents = re.sub(r"[\0-\x7f]+", "", text)
    familiar = len(accents.encode(_encodings_of(language)[0], "ignore"))
    return valid if len(accents) > strays or 4 * familiar >= strays else data
