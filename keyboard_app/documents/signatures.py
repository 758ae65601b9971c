"""Finds a sign-off and a signature that no mark sets apart from a mail's text."""

import re

from keyboard_app.documents.document import Author

_MOST_LINES = 12
_SIGN_OFF_WORDS = 4
_SIGNATURE_WORDS = 10
_CONTACT = r"\w@[\w-]+\.\w|www\.|https?://|\d(?:[ ().-]{0,2}\d){7}"


def without_signature(lines: list[str], sender: Author) -> list[str]:
    """It starts at the sender's name, or is a run of short last lines. The first line is never part of it."""
    first = max(len(lines) - _MOST_LINES, 1)
    for number in range(first, len(lines)):
        if _is_name(lines[number], sender):
            has_sign_off = number > 1 and _is_phrase(lines[number - 1], _SIGN_OFF_WORDS)
            return lines[: number - 1 if has_sign_off else number]
    closing = len(lines)
    while closing > first and _is_phrase(lines[closing - 1], _SIGNATURE_WORDS):
        closing -= 1
    for number in range(closing, len(lines)):
        if lines[number].endswith(",") and len(lines[number].split()) <= _SIGN_OFF_WORDS:
            return lines[:number]
    return lines[:closing] if any(re.search(_CONTACT, line) for line in lines[closing:]) else lines


def _is_name(line: str, sender: Author) -> bool:
    """Alone, or with little else: "Ann Lee | Gardener", "/Ann", "Love, Ann x"."""
    parts = (part.strip(" .!").removesuffix(" x") for part in re.split(r"[,|/–—]|(?:^| )-+ ?", line))
    return _is_phrase(line.rstrip(".!"), _SIGNATURE_WORDS) and any(map(sender.goes_by, parts))


def _is_phrase(line: str, most_words: int) -> bool:
    """Short, and neither a sentence nor an item of a list."""
    return len(line.split()) <= most_words and not re.search(r"[.?!:…]$|^(?:[-*•]|\d+[.)]) ", line)
