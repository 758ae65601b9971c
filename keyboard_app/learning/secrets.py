"""Tells what might be a password, a key or a code. It errs towards learning too little."""

import regex

_LONGEST_PIECE = 60
_LETTER = r"[\p{L}\p{M}\u200c\u200d\xad]"
_WORD = rf"{_LETTER}++(?:['’ʼ\u05f3\u05f4]{_LETTER}++)*+"
_OPENING = r"""[(\[“‘„«"'¿¡–—\-…]*+"""
_CLOSING = r"""[)\]”’“»"'.,:;!?–—\-…।॥۔։።؟،؛\p{So}\p{Emoji_Modifier}\ufe0f\u200d]*+"""
_PROSE = regex.compile(rf"{_OPENING}{_WORD}(?:(?:[-‐‑–—/…]|--|\.\.\.){_WORD})*+{_CLOSING}")
_INITIALS = regex.compile(rf"{_OPENING}(?:\p{{L}}\.)+\p{{L}}?{_CLOSING}")
_SCRAMBLED = regex.compile(
    r"(?:\p{Ll}\p{Lu}.*){3}"  # xKqPzLmW, but not iPhone or OpenStreetMap.
    r"|\p{Ll}\p{Lu}{2,}\p{Ll}.*\p{Lu}|\p{Lu}{2}\p{Ll}{1,2}\p{Lu}"
    r"|^\p{Ll}+\p{Lu}.*\p{Ll}\p{Lu}"
    r"|^(?!.*sch).*(?i:[b-df-hj-np-tv-xz]{8})"  # German can pile up this many consonants, with "sch".
    r"|\b(?:sk|pk|xox\p{Ll})-"
    r"|\b\p{L}{4,6}(?:-\p{L}{4,6}){3}|\p{Lu}{4,}(?:-\p{Lu}{4,}){2}"  # Licence keys and recovery codes.
    r"|\p{L}{32}"
)
_PHRASE = r"pass ?phrase|(?:seed|recovery|secret) (?:phrase|words)"
_LABEL = (
    r"\b(?:pass(?:word|code|wd|wort)s?|pwd?|pin|kennwort|contraseña|mot de passe|user ?name|log-?in|maiden name"
    rf"|(?:memorable|secret|security) (?:word|answer|name|place)|wi-?fi(?: code| key| password)?|{_PHRASE})\b"
)
_MENTION = regex.compile(_LABEL, regex.I)
_IS = r"(?:\s+(?:is|was|are|to|ist|lautet|es|est)\b(?: now| still| just| be)?\s*+:?|['’]s\b|\s*[:=]|\s+[-–—]+)"
_WHOSE = r"(?: (?:for|to|on|at|of|für|pour|para)(?: [^\s:=]++){1,4}?)?"
# The first group of each is the secret.
_ANNOUNCED = [
    regex.compile(pattern, regex.I)
    for pattern in (
        rf"\b(?:{_PHRASE}){_WHOSE}{_IS}\s*+([^\n.!?]{{1,300}}+)",
        rf"{_LABEL}{_WHOSE}{_IS}\s*+(\S++)",
        r"\b(?:pass(?:word|code|wort)|pwd?) (\S++)(?=[.,]?(?: and\b| *$| *\n))",
        r"(?<=(?:^|\s)(\S{1,60}) )is (?:the|my|our) (?:\S++ )?pass(?:word|code)",
    )
]
# The bank's letters in an account number: GB00 BANK 0000.
_AMONG_DIGITS = regex.compile(r"(\d )\p{Lu}{4}(?= \S*\d)")
# Stands for a secret, and is one itself.
HIDDEN = "x0"


def looks_secret(piece: str) -> bool:
    """`piece` has no white space. Digits alone are not judged: no number is ever stored."""
    if len(piece) > _LONGEST_PIECE or _SCRAMBLED.search(piece):
        return True
    return any(map(str.isalpha, piece)) and not (_PROSE.fullmatch(piece) or _INITIALS.fullmatch(piece))


def mentions_secret(text: str) -> bool:
    return _MENTION.search(text) is not None


def secret_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each stretch of `text` that must not be learned, in order and apart."""
    lines = regex.finditer(r"[^\n]+", text)
    return [line.span() for line in lines if mentions_secret(line[0])]


def hide_by_context(text: str) -> str:
    """Whatever follows "my password is" is secret, however plain it looks."""
    text = _AMONG_DIGITS.sub(rf"\g<1>{HIDDEN}", text)
    if not mentions_secret(text):
        return text
    # Found in the text as it is, since one secret may be the label of the next: "login: password: walrus".
    spans = sorted(found.span(1) for pattern in _ANNOUNCED for found in pattern.finditer(text, overlapped=True))
    parts: list[str] = []
    position = 0
    for start, end in spans:
        if end > position:
            start = max(start, position)
            parts += text[position:start], regex.sub(r"\S+", HIDDEN, text[start:end])
            position = end
    return "".join(parts) + text[position:]
