"""Text to tokens, for any script written with spaces.

A piece is a run of text between white space. Its tokens depend on nothing outside it, so the
builder and the predictor both tokenize each distinct piece only once.
"""

import regex

from keyboard_app.language.letters import tidy

# Raise this when the same text gives other tokens: models record the version they were built with.
VERSION = 1
LONGEST_WORD = 48

LINE = "<s>"
UNKNOWN = "<unk>"
NUMBER = "<num>"
ADDRESS = "<url>"
INITIALS = "<abbr>"
INNER_DOT = "<dot>"
SENTENCE_ENDS = (".", "!", "?")
CLAUSE_ENDS = (",", ":", ";", "–", "…")
OPENERS = ("“", "(", "¿")
# A capital after one of these says nothing about how the word is usually written.
INVITE_CAPITAL = frozenset((LINE, *SENTENCE_ENDS, *OPENERS, ":", "…"))

# Marks are tokens that give context and are never offered. Their order fixes their ids in a model.
MARKS = (
    *(LINE, UNKNOWN, NUMBER, ADDRESS, INITIALS, INNER_DOT),
    *SENTENCE_ENDS,
    *CLAUSE_ENDS,
    *OPENERS,
    *("”", ")", "-", "/", "&", "$", "%", "#"),
)

_WRITTEN_AS = {
    ".": ".।॥۔։።",
    "!": "!",
    "?": "?؟\u037e",
    ",": ",،",
    ":": ":",
    ";": ";؛",
    "–": "–—",
    "…": "…",
    "(": "([{",
    ")": ")]}",
    "¿": "¿¡",
    "/": "/",
    "&": "&",
    "$": "$€£¥₹",
    "%": "%",
    "#": "#@",
}
_MARK_OF = {character: mark for mark, characters in _WRITTEN_AS.items() for character in characters}
_QUOTES = "\"“”„«»‘’'"

# Their dot seldom ends a sentence. Those that are also words ("no", "sat") are left out.
_ABBREVIATIONS = frozenset(
    """mr mrs ms dr prof st mt jr sr rev gen gov sen rep lt col sgt capt vs etc approx dept inc corp
    ave blvd jan feb aug sept oct nov dec vol cf pp mme mlle sra srta ud uds bzw usw ca nr hr""".split()
)

_LETTER = r"[\p{L}\p{M}\p{N}\u200c\u200d\xad]"
_WORD = rf"[\p{{L}}\p{{N}}]{_LETTER}*+(?:['’\u05f3\u05f4]\p{{L}}{_LETTER}*+)*+"
_TOKEN = regex.compile(
    r"(?P<initials>(?:\p{L}\.){2,}(?!\p{L})|Ph\.D\.?)"
    rf"|(?P<number>\p{{N}}+(?:[.,:/]\p{{N}}+)*{_LETTER}*)"
    rf"|(?P<word>{_WORD})"
    r"|(?P<dots>\.{2,})"
    r"|(?P<dash>-{2,})"
    r"|."
)
_ADDRESS = regex.compile(
    r"://|\bwww\.|\b(?:https?|mailto):|\w@|\w\.(?:com|org|net|edu|gov|io|co\.uk)\b", regex.IGNORECASE
)
_ANY_WORD = regex.compile(_WORD)
_UNFINISHED_WORD = regex.compile(rf"{_WORD}['’\u05f3\u05f4]?\Z")
_REST_OF_WORD = regex.compile(rf"{_LETTER}*(?:['’]\p{{L}}{_LETTER}*)*")


def is_word(token: str) -> bool:
    return token[0].isalpha()


def is_address(piece: str) -> bool:
    """Whether the piece is, or has begun as, a web or e-mail address."""
    return _ADDRESS.search(piece) is not None


def tokenize_piece(piece: str) -> list[str]:
    """Words keep their letter case; everything else becomes one of MARKS or is dropped."""
    if piece.isalpha():
        return [_word(piece)]
    if is_address(piece):
        return [ADDRESS, *tokenize_piece(piece[len(piece.rstrip('.,!?:;)"”')) :])]
    tokens: list[str] = []
    for match in _TOKEN.finditer(piece):
        kind = match.lastgroup
        if kind == "word":
            tokens.append(_word(match[0]))
        elif kind:
            tokens.append({"initials": INITIALS, "number": NUMBER, "dots": "…", "dash": "–"}[kind])
        elif mark := _mark(match[0], tokens, piece[match.end() : match.end() + 1]):
            tokens.append(mark)
    return tokens


def tokenize(text: str) -> list[str]:
    """Every line that has tokens starts with LINE."""
    tokens = []
    for line in text.splitlines():
        if found := [token for piece in line.split() for token in tokenize_piece(piece)]:
            tokens += [LINE, *found]
    return tokens


def unfinished_word(text: str) -> str:
    """The part of a word that `text` ends in, cut short if it is longer than any real word."""
    piece = text[-LONGEST_WORD - 2 :].rpartition(" ")[2]
    if not piece or piece.isalpha():
        return piece
    match = _UNFINISHED_WORD.search(piece)
    return match[0] if match else ""


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where each word or run of digits lies, as a typist meets them."""
    return [match.span() for match in _ANY_WORD.finditer(text)]


def rest_of_word(text: str) -> str:
    """The part of a word that `text` starts with."""
    match = _REST_OF_WORD.match(text)
    return match[0] if match else ""


def _word(written: str) -> str:
    word = tidy(written)
    return word if len(word) <= LONGEST_WORD and is_word(word) else UNKNOWN


def _mark(character: str, earlier: list[str], following: str) -> str | None:
    previous = earlier[-1] if earlier else ""
    mark: str | None
    if character in _QUOTES:
        mark = "“" if following.isalnum() or (not earlier and character in "«„“") else "”"
    elif character in "-‐‑":
        mark = "-" if earlier else "–"
    elif character == "." and (following.isalnum() or _is_abbreviation(previous)):
        mark = INNER_DOT
    else:
        mark = _MARK_OF.get(character)
    # One mark stands for `?!` or `.")`, so that a sentence's last token is always its end.
    if previous in SENTENCE_ENDS and mark in (*SENTENCE_ENDS, "”", ")"):
        return None
    return None if mark == previous else mark


def _is_abbreviation(word: str) -> bool:
    is_initial = len(word) == 1 and word.isupper() and word != "I"
    return is_initial or word.lower() in _ABBREVIATIONS
