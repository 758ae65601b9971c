"""Tells, from the texts alone, where their own spacing or case is irregular. It uses none of Foretype's rules."""

from collections import Counter
from collections.abc import Iterable

import regex

_LONGEST_ABBREVIATION = 6
# Marks inside these follow no rule of prose: addresses, file names, initials, numbers and emoticons.
_ENDINGS = (
    "com|org|net|edu|gov|co|uk|de|fr|es|io|ly|pdf|txt|docx?|xlsx?|pptx?|csv|zip|exe|jpe?g|png|gif|mp[34]|html?|js|py"
)
_NOT_PROSE = regex.compile(
    rf"(?:https?://|www\.)\S*\w|[\w.]+@[\w.]*\w|\w+(?:\.(?:{_ENDINGS}))+\b"
    r"|\b(?:\p{L}{1,2}\.){2,}|\d[.,:]\d|(?<=\s)[:;=]-?(?:[()]+|[DPp/])(?!\w)|\w- (?=und |oder |bzw\.)"
)
_SPACING = {
    "two spaces, a special one, or a control character": r"\s\s|[^\S ]|\p{Cc}",
    "no space after a mark": r"(?<=\S)[.,;:!?…)\]][\"'”’»]*[\w(\[#@*$<&-]|[,;:!?]\"[\w]",
    "a space before a mark": r"(?<=\S) [.,…)\]}”%]",
    "a space after an opening mark": r"[(\[{„¿¡] ",
    "no space before an opening mark": r"\w(?:[(\[„«¿¡#$*<>=+~^|\p{So}]|[:;]-?[()])|\w(?:&|\")\w",
    "a dash with a space on one side": r"[\w.,!?](?:-+|[–—/&]) | (?:-+|[–—/&])[\p{L}\"]",
}
_SPACING_ELSEWHERE = {"a space before a mark": _SPACING["a space before a mark"] + r"|(?<=\S) [;:!?]|« | »(?!\w)"}
_SPACING_IN_FRENCH = {
    "a space before a mark": r"(?<=\S) [.,…)\]}”]",
    "no space before ! ? : ; or inside « »": r"[^\s!?(][!?:;»]|«\S",
}
_LOOKS_SHORTENED = regex.compile(r"(?i).*\..*|[b-df-hj-np-tv-xz\d]+|etc")
_SENTENCE_START = regex.compile(r"(?:\A|(?<word>[\w.'’]*)(?<!\.)(?<end>\.|[!?]+) )[^\w#@]*?(?<first>\p{L})")


class Regularity:
    def __init__(self, lines: Iterable[str], language: str) -> None:
        self._kinds = _SPACING | (_SPACING_IN_FRENCH if language == "fr" else _SPACING_ELSEWHERE)
        text = "\n".join(lines)
        self._with_dot = Counter(regex.findall(r"\b\w++(?=\.)", text))
        self._without_dot = Counter(regex.findall(r"\b\w++(?!\.)", text))

    def may_be_abbreviation(self, word: str) -> bool:
        """One letter, letters with dots or no vowel, "etc", or a short word that the texts mostly have with a dot."""
        if not word[-1:].isalpha():
            return False
        is_dotted = len(word) <= _LONGEST_ABBREVIATION and self._with_dot[word] > self._without_dot[word]
        return len(word) == 1 or is_dotted or bool(_LOOKS_SHORTENED.fullmatch(word))

    def irregular_spacing(self, line: str) -> list[str]:
        """The kind of each irregular place."""
        prose = _NOT_PROSE.sub(lambda found: "x" * len(found[0]), line)
        kinds = [kind for kind, pattern in self._kinds.items() for _ in regex.finditer(pattern, prose)]
        quotes = regex.findall(r'(?<![^\s(\[—-])"(?=\S)|(")', prose)
        is_paired = all(bool(closer) == bool(place % 2) for place, closer in enumerate(quotes))
        return kinds + ["a quote that closes nothing"] * (not is_paired)

    def irregular_case(self, line: str) -> list[str]:
        return ["a sentence with a small first letter"] * len(self.small_sentence_starts(line))

    def small_sentence_starts(self, line: str) -> list[int]:
        return [
            found.start("first")
            for found in _SENTENCE_START.finditer(line)
            if found["first"].islower() and not (found["end"] == "." and self.may_be_abbreviation(found["word"]))
        ]
