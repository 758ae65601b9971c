"""Where spaces go around an accepted word."""

from keyboard_app.editing.buffer import Buffer, Edit
from keyboard_app.language.tokenizer import is_address
from keyboard_app.prediction.context import last_piece, opens_word

_CLOSERS = ".,!?:;…)]}”»%।؟،؛"
_FRENCH_SPACED = "!?:;»%"
# These tie the word to what follows: "well-known", "and/or", "Anna's", "anna@".
_JOINERS = "-/'’@_\n"


def needs_space_before(before: str) -> bool:
    """Whether a new word here would run into what precedes it, as in `Hello,|`."""
    piece = last_piece(before)
    return bool(piece) and not opens_word(piece)


def space_after(before: str, after: str) -> tuple[str, int]:
    """What follows a word accepted between the two texts, and how much of `after` that replaces."""
    if is_address(last_piece(before) + "x"):
        return "", 0
    if after.startswith(" "):
        return " ", 1  # Step over the space that is there.
    if after and after[0] != "\n" and after[0] in _CLOSERS + _JOINERS + '"':
        return "", 0
    return " ", 0


def after_automatic_space(buffer: Buffer, typed: str, language: str) -> tuple[Edit, bool]:
    """The edit for a key that follows our space, and whether the text still ends in our space."""
    if typed == " ":
        return Edit(), False  # The habit of a space after each word must not double it.
    if len(typed) != 1 or (language == "fr" and typed in _FRENCH_SPACED):
        return Edit(insert=typed), False
    if typed in ".:" and is_address(last_piece(buffer.before[:-1]) + typed):  # "www." or "https:"
        return Edit(1, typed), False
    if typed in _CLOSERS or (typed == '"' and _quote_is_open(buffer.before)):
        return Edit(1, typed + " "), True
    if typed in _JOINERS:
        return Edit(1, typed), False
    return Edit(insert=typed), False


def _quote_is_open(before: str) -> bool:
    return before.rpartition("\n")[2].count('"') % 2 == 1
