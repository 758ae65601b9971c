"""Reads the text before the word being typed."""

from itertools import chain
from typing import NamedTuple

from keyboard_app.language.letters import lower
from keyboard_app.language.model_file import Model
from keyboard_app.language.sentence_starts import letter_starts_sentence, starts_sentence
from keyboard_app.language.stemming import id_finder
from keyboard_app.language.tokenizer import (
    LINE,
    UNKNOWN,
    is_address,
    is_word,
    tokenize_piece,
)
from keyboard_app.language.vocabulary import LINE_ID, UNKNOWN_ID

# How far back the predictor looks, which bounds its time whatever the document's size.
CONTEXT_CHARACTERS = 2000
# Put before a text whose real beginning cannot be seen, so that it does not count as a sentence start.
UNSEEN = "\ufffc "
_LONGEST_PIECE = 200
_MOST_PIECES = 8000
_LINE_BREAK = "\0"


class Context(NamedTuple):
    # The tokens. The first is always UNKNOWN, which stands for whatever cannot be seen.
    ids: list[int]
    written: list[str]
    # The last ids as the model's table knows them, back to the start of the line at most.
    history: list[int]
    starts_sentence: bool
    all_caps: bool
    in_address: bool
    curly_apostrophe: bool
    # What was read.
    text: str


class _Pieces(dict[str, tuple[int | str, ...]]):
    """Each piece's tokens, as id, text, id, text... A plain dict: a hit must cost no Python call."""

    def __init__(self, model: Model) -> None:
        self._id_of = id_finder(model)

    def __missing__(self, piece: str) -> tuple[int | str, ...]:
        if len(piece) > _LONGEST_PIECE:
            return UNKNOWN_ID, UNKNOWN
        if len(self) > _MOST_PIECES:
            self.clear()
        tokens: tuple[int | str, ...] = ()
        for token in [LINE] if piece == _LINE_BREAK else tokenize_piece(piece):
            tokens += self._id_of(token), token
        self[piece] = tokens
        return tokens


class ContextReader:
    def __init__(self, model: Model) -> None:
        self._vocabulary = model.vocabulary
        self._length = model.header.order - 1
        self._skipped, self._cuts = frozenset(model.header.skipped), frozenset((LINE, *model.header.cuts))
        self._pieces = _Pieces(model)

    def read(self, before: str, in_word: bool) -> Context:
        """`in_word` says that letters follow `before`, so that the dot of "notes.t" ends no sentence."""
        last = last_piece(before)
        if len(before) < CONTEXT_CHARACTERS and not before.startswith(UNSEEN):
            lines = f"\n{before} ".splitlines()
        else:  # The first piece may have been cut in two.
            lines = ("".join(before.split(None, 1)[1:]) + " " + last * (len(last) == len(before))).splitlines()
        pieces = f" {_LINE_BREAK} ".join(lines).split()
        in_address = bool(last) and opens_word(last) and is_address(last + "x")
        glued = bool(pieces and last) and (in_word or opens_word(last))
        if glued:  # Tokenize it with a word in place, then take that word off again.
            pieces[-1] = last + "x"
        flat = [UNKNOWN_ID, UNKNOWN, *chain.from_iterable(map(self._pieces.__getitem__, pieces))]
        if glued and flat[-1] == "x":
            del flat[-2:]
        ids: list[int] = flat[::2]  # type: ignore[assignment]
        written: list[str] = flat[1::2]  # type: ignore[assignment]
        language = self._vocabulary.language
        return Context(
            ids,
            written,
            self._history(ids, written),
            not in_address and (letter_starts_sentence if glued else starts_sentence)(before, language),
            not in_address and self._is_all_caps(ids, written),
            in_address,
            "’" in before and before.rfind("’") > before.rfind("'"),
            before,
        )

    def _history(self, ids: list[int], written: list[str]) -> list[int]:
        history: list[int] = []
        for place in range(len(ids) - 1, 0, -1):
            if len(history) == self._length:
                break
            if written[place] in self._cuts:
                history.append(LINE_ID)
                break
            if not self._skipped or lower(written[place], self._vocabulary.language) not in self._skipped:
                history.append(ids[place])
        return history[::-1]

    def _is_all_caps(self, ids: list[int], written: list[str]) -> bool:
        """Two words in capitals, or one that opens a line. Acronyms and "I" say nothing."""
        shouted = 0
        for place in range(len(ids) - 1, max(len(ids) - 13, 0), -1):
            number, token = ids[place], written[place]
            if number == LINE_ID and shouted:
                break
            if not is_word(token):
                continue
            if not token.isupper():
                return False
            if len(token) > 1 and number != UNKNOWN_ID and not self._vocabulary.forms[number].isupper():
                shouted += 1
                if shouted == 2:
                    break
        return shouted > 0


def last_piece(text: str) -> str:
    """What follows the last white space."""
    return text[-_LONGEST_PIECE:].rsplit(None, 1)[-1] if text[-1:].strip() else ""


def opens_word(piece: str) -> bool:
    """Whether a word would follow this piece with no space between, as after `(`, `well-` or `www.`."""
    last = piece[-1]
    if last in "\"'“‘«»":  # Each of these opens a quote in one language and closes it in another.
        return not any(map(str.isalnum, piece))
    if last in "-–—":
        return len(piece) > 1
    return last in "([{„‚¿¡/\\#@_<" or (last in ".:=&?+%~" and is_address(piece + "x"))


def awaits_space(text: str) -> bool:
    """Whether a space would come before the next word. Only then do letters straight after it change its reading."""
    return bool(last := last_piece(text)) and not opens_word(last)
