"""Finds what must never be learned. It is coarse: a lost sentence costs nothing, and a leaked password does.

A line that speaks of a secret goes whole, with the lines that it introduces. Lines are slow to judge, so each distinct
piece of text gets two letters, its role and its shape, and patterns of those letters pick the lines worth judging.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, chain

from keyboard_app.language.secret_labels import label_index, split_tokens
from keyboard_app.language.secret_mentions import Line, is_common
from keyboard_app.language.secret_pieces import looks_secret

# A text with no line breaks is judged in stretches, so that one mention does not cost all of it.
_LONGEST_LINE = 2000
_STRETCH = re.compile(rf".{{1,{_LONGEST_LINE}}}\S*\s*", re.DOTALL)
# How far back a secret can begin: a seed phrase with a word on every other line.
LINES_BACK = 50
_LOOSE_LINES_BEFORE_LABEL = 3
_SENTENCES_BEFORE_SECRET = 2
_MOST_PIECES = 500_000

# Roles: "L" may be a label by itself, "a" may open one, "z" may close one, "b" may do both.
_MAY_MENTION = re.compile(r"L|[ab][zb]")
# Shapes: "c" a common word, "w" any other of 3 to 8 small letters, "f" such a word of four letters, "g" four or five
# letters that cannot be pronounced, "k" a word and a comma, "T" a word with a capital, "n" a number or a bullet.
# "U" and "G" are "f" and "g" in capitals.
_SEED_SHAPE = r"(?:n{0,3}[wfgc]|n{1,3}[Tk])"
_SEED_IN_LINE = re.compile(rf"[Twfgc](?:{_SEED_SHAPE}{{11,}}+k?|{_SEED_SHAPE}{{10}}k)|[Tk]k{{10,}}+[wfgc]")
_SEED_IN_LINES = re.compile(rf"^(?:T\n{{0,2}})?(?:(?:{_SEED_SHAPE}|k)++n?(?:\n{{1,2}}|\Z)){{2,}}+", re.MULTILINE)
# App passwords and recovery codes, and the bank's letters in an account number: GB00 BANK 0000.
_CODE_GROUPS = re.compile(r"(?=f{0,3}g)[fg]{4}|(?=U{0,2}G)[UG]{3}|n[UG]n")
_GROUP_LETTERS = 4
_SEED_WORDS = 12
_MOST_COMMON_IN_SEED = 2
_LONGEST_SEED_RUN = 50
_SEED_WORD = re.compile(r"(?:\d{1,2}[.)])?([A-Za-záéíóúñè][a-záéíóúñè]{2,7})")
_UNPRONOUNCEABLE = re.compile(r"(?=[a-z]{4}$).?[^aeiouy]{3}.?|[b-df-hj-np-tv-xz]{5}")
_NUMBER = re.compile(r"[-*+•|]|.*\d.*")
_SIGN_IN_PIECE = re.compile(r"/$|--?[a-zA-Z]|.+@.")
_PIECE = re.compile(r"\S+")


def mentions_secret(text: str) -> bool:
    return any(Line(line).mentions_secret() for line in split_lines(text))


def secret_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each stretch of `text` that must not be learned, in order and apart."""
    lines = split_lines(text)
    secret = SecretFinder().find(lines)
    pieces = set(filter(looks_secret, set(text.split())))
    spans: list[tuple[int, int]] = []
    for number, (line, start) in enumerate(zip(lines, accumulate(map(len, lines), initial=0), strict=False)):
        if number not in secret:
            spans += [(start + it.start(), start + it.end()) for it in _PIECE.finditer(line) if it[0] in pieces]
        elif line.strip():
            spans.append((start, start + len(line.rstrip())))
    return spans


def split_lines(text: str) -> list[str]:
    """With their line breaks. A very long line comes as several, cut between words."""
    lines = text.splitlines(keepends=True)
    if max(map(len, lines), default=0) <= _LONGEST_LINE:
        return lines
    return [part for line in lines for part in _STRETCH.findall(line)]


class SecretFinder:
    """Reads one text, which may come in parts."""

    def __init__(self) -> None:
        self._letters = _PieceLetters()
        self._earlier: list[str] = []
        self._introduction: _Introduction | None = None

    def find(self, lines: list[str]) -> set[int]:
        """The places of the secret ones among `lines`, from `split_lines`. -1 is the last line of the part before."""
        first = len(self._earlier)
        lines = self._earlier + lines
        self._earlier = lines[-LINES_BACK:]
        letters_of = self._letters.__getitem__
        letters = "\n\n".join(["".join(map(letters_of, line.split())) for line in lines])
        roles, shapes = letters[::2], letters[1::2]
        suspects = {number for number, _ in _by_line(_MAY_MENTION, roles)}
        secret = {*self._announced(lines, first, suspects), *_seed_phrases(shapes)}
        secret.update(number for number, _ in _by_line(_CODE_GROUPS, shapes))
        return {number - first for number in secret}

    def without_secret_lines(self, text: str) -> str:
        lines = split_lines(text)
        secret = self.find(lines)
        return "".join("\n" if number in secret else line for number, line in enumerate(lines))

    def _announced(self, lines: list[str], first: int, suspects: set[int]) -> Iterator[int]:
        for number in range(first, len(lines)):
            if not (self._introduction or number in suspects) or lines[number].isspace():
                continue
            line = Line(lines[number])
            if number in suspects and line.mentions_secret():
                self._introduction = _Introduction(line, is_cut=_is_cut(lines[number]))
                yield from range(_start_of_secret(lines, number, line), number + 1)
                continue
            if (self._introduction and self._introduction.covers(line)) or line.is_sign_in():
                yield number
            if self._introduction and self._introduction.is_over():
                self._introduction = None


class _Introduction:
    """Follows the lines after a mention for as long as they may hold its secret."""

    def __init__(self, mention: Line, *, is_cut: bool) -> None:
        self._mention: Line | None = mention
        self._is_cut = is_cut
        self._is_given = mention.gives_secret()
        self._sentences_left = 0 if self._is_given else _SENTENCES_BEFORE_SECRET

    def covers(self, line: Line) -> bool:
        mention, self._mention = self._mention, None
        if line.is_entry() or (mention and self._continues(mention, line)):
            return True
        self._sentences_left -= 1
        return False

    def is_over(self) -> bool:
        return self._sentences_left < 0

    def _continues(self, mention: Line, line: Line) -> bool:
        is_answer = mention.is_finished() and not self._is_given and line.may_be_answer()
        return self._is_cut or mention.leads_on() or is_answer or _is_wrapped(mention, line)


def _start_of_secret(lines: list[str], number: int, mention: Line) -> int:
    """The first line to skip for the mention in this one, since a secret may stand before its label."""
    start = number
    if number and (_is_cut(lines[number - 1]) or _is_wrapped(Line(lines[number - 1]), mention)):
        start -= 1
    if not mention.gives_secret():
        earlier = [place for place in range(max(number - LINES_BACK, 0), start) if not lines[place].isspace()]
        for place in reversed(earlier[-_LOOSE_LINES_BEFORE_LABEL:]):
            line = Line(lines[place])
            if not (line.is_short() and line.is_entry()) or line.text.endswith(","):  # A comma ends a greeting.
                break
            start = place
    return start


def _is_cut(line: str) -> bool:
    return len(line) >= _LONGEST_LINE and not line.endswith("\n")


def _is_wrapped(line: Line, following: Line) -> bool:
    return not line.is_finished() and following.text[:1].islower()


def _seed_phrases(shapes: str) -> Iterator[int]:
    """The lines of each run of twelve plain words that lacks the common words of a sentence."""
    for number, run in chain(_by_line(_SEED_IN_LINE, shapes), _by_line(_SEED_IN_LINES, shapes)):
        words = run.replace("n", "").replace("\n", "")
        windows = (words[start : start + _SEED_WORDS] for start in range(len(words) - _SEED_WORDS + 1))
        if len(words) <= _LONGEST_SEED_RUN and any(window.count("c") <= _MOST_COMMON_IN_SEED for window in windows):
            yield from range(number, number + run.rstrip().count("\n") + 1)


def _by_line(pattern: re.Pattern[str], letters: str) -> Iterator[tuple[int, str]]:
    """Each match, with the line that it starts in."""
    number = position = 0
    for match in pattern.finditer(letters):
        number += letters.count("\n", position, match.start())
        position = match.start()
        yield number, match[0]


class _PieceLetters(dict[str, str]):
    def __missing__(self, piece: str) -> str:
        if len(self) > _MOST_PIECES:
            self.clear()
        letters = self[piece] = _role(piece) + _shape(piece)
        return letters


def _role(piece: str) -> str:
    index, tokens = label_index(), split_tokens(piece)
    terms = {term for token in tokens for term in index.terms_of(token)}
    opens, closes = not terms.isdisjoint(index.opening_terms), not terms.isdisjoint(index.closing_terms)
    if not terms.isdisjoint(index.whole_terms) or (opens and closes and len(tokens) > 1) or _SIGN_IN_PIECE.match(piece):
        return "L"
    return "b" if opens and closes else "a" if opens else "z" if closes else "."


def _shape(piece: str) -> str:
    bare = piece.rstrip(".,")
    if _UNPRONOUNCEABLE.fullmatch(bare.lower()):
        return "G" if bare.isupper() else "g"
    if len(bare) == _GROUP_LETTERS and bare.isalpha() and bare.isupper():
        return "U"
    if match := _SEED_WORD.fullmatch(bare):
        word = match[1]
        if word[0].isupper():
            return "T"
        if piece.endswith(","):
            return "k"
        return "c" if is_common(split_tokens(word)[0]) else "f" if len(word) == _GROUP_LETTERS else "w"
    return "n" if _NUMBER.fullmatch(piece) else "."
