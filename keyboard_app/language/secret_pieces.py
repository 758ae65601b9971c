"""Tells a password or a key by its shape alone. It errs towards learning too little."""

import re

import regex

_LONGEST_PIECE = 60
_LETTER = r"[\p{L}\p{M}\u200c\u200d\xad]"
_WORD = rf"{_LETTER}++(?:['’ʼ\u05f3\u05f4]{_LETTER}++)*+"
_OPENING = r"""[(\[“‘„«"'¿¡–—\-…]*+"""
_CLOSING = r"""[)\]”’“»"'.,:;!?–—\-…।॥۔։።؟،؛\p{So}\p{Emoji_Modifier}\ufe0f\u200d]*+"""
_PROSE = regex.compile(rf"{_OPENING}{_WORD}(?:(?:[-‐‑–—/…]|--|\.\.\.){_WORD})*+{_CLOSING}")
_INITIALS = regex.compile(rf"{_OPENING}(?:\p{{L}}\.)+\p{{L}}?{_CLOSING}")
# Most pieces are this plain, and it is quick to tell.
_PLAIN_WORD = re.compile(r"""[("]?(?i:(?!.*[b-df-hj-np-tv-xz]{8}))[A-Za-z][a-z]{0,20}(?:'s)?[)".,:;!?]{0,3}""")
_SCRAMBLED = regex.compile(
    r"(?:\p{Ll}\p{Lu}.*){3}"  # xKqPzLmW, but not iPhone or OpenStreetMap.
    r"|\p{Ll}\p{Lu}{2,}\p{Ll}.*\p{Lu}|\p{Lu}{2}\p{Ll}{1,2}\p{Lu}"
    r"|^\p{Ll}+\p{Lu}.*\p{Ll}\p{Lu}"
    r"|^(?!.*sch).*(?i:[b-df-hj-np-tv-xz]{8})"  # German can pile up this many consonants, with "sch".
    r"|\b(?:sk|pk|xox\p{Ll})-"
    r"|\b\p{L}{4,6}(?:-\p{L}{4,6}){3}|\p{Lu}{4,}(?:-\p{Lu}{4,}){2}"  # Licence keys and recovery codes.
    r"|\p{L}{32}"
)


def looks_secret(piece: str) -> bool:
    """`piece` has no white space. Digits alone are not judged: no number is ever stored."""
    if _PLAIN_WORD.fullmatch(piece):
        return False
    if len(piece) > _LONGEST_PIECE or _SCRAMBLED.search(piece):
        return True
    return any(map(str.isalpha, piece)) and not (_PROSE.fullmatch(piece) or _INITIALS.fullmatch(piece))
