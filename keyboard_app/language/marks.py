"""The kinds of punctuation that all languages share, and which quotes are open."""

import regex

from keyboard_app.language.conventions import Conventions

FULL_STOPS = ".।॥۔։።"
SENTENCE_MARKS = FULL_STOPS + "!?؟\u037e"
CLAUSE_MARKS = ",:;،؛"
OPENING_BRACKETS, CLOSING_BRACKETS = "([{¿¡", ")]}"
APOSTROPHES = "'’"
HYPHENS = "-‐‑"
DASHES = HYPHENS + "–—"
QUOTES = "\"'“”„‘’‚«»‹›"
# These surround text as quotes do: *really*.
EMPHASIS = "*_`"
# Those with a letter for a mouth, such as ":D", are told by their word.
EMOTICON = regex.compile(r"[:;=]['’]?-?(?:\)+|\(+|[\][/\\|*])|\(-?[:;]|\^[_.-]?\^|-_+-")

_PAIRED = regex.compile(f"[{regex.escape(QUOTES + EMPHASIS)}]")


def pairs_of(conventions: Conventions) -> frozenset[str]:
    return conventions.quotes | {mark * 2 for mark in EMPHASIS}


def may_open(mark: str, conventions: Conventions) -> bool:
    return any(pair[0] == mark for pair in pairs_of(conventions))


def may_close(mark: str, conventions: Conventions) -> bool:
    return any(pair[1] == mark for pair in pairs_of(conventions))


def closes_quote(before: str, mark: str, conventions: Conventions) -> bool:
    """Whether the paragraph has an open quote that this mark would close."""
    line, pairs = " " + before.rpartition("\n")[2] + "\0", pairs_of(conventions)
    opened: list[str] = []
    for found in _PAIRED.finditer(line):
        quote, previous, following = found[0], line[found.start() - 1], line[found.end()]
        is_inside = following.isdigit() or (previous.isalnum() and following.isalnum())
        if quote in APOSTROPHES + "_" and is_inside:
            continue  # As in "don't" and "the '90s".
        leads = not previous.isalnum() and not following.isspace() and previous not in SENTENCE_MARKS + ","
        matching = [place for place, opener in enumerate(opened) if opener + quote in pairs]
        if matching and not (leads and previous.isspace() and may_open(quote, conventions)):
            del opened[matching[-1] :]
        elif may_open(quote, conventions) and (leads or not may_close(quote, conventions)):
            opened = [opener for opener in opened if opener != quote] + [quote]
    return any(opener + mark in pairs for opener in opened)
