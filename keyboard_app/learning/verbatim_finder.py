"""Finds a person's verbatim words in a text, so that each is counted whole and not as its parts."""

from collections.abc import Iterable, Iterator

import regex

from keyboard_app.language.secret_pieces import looks_secret
from keyboard_app.learning.schema import spelling
from keyboard_app.prediction.verbatim import LONGEST_VERBATIM, Reach, is_verbatim

# A run of letters and digits, or one other character that does not follow such a run.
_HEAD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*|(?<![\p{L}\p{N}])\S")
_POSSESSIVE = regex.compile(r"['’]s\b")
_PIECE_BEFORE = regex.compile(rf"(?r)\S{{0,{LONGEST_VERBATIM}}}")
_PIECE_AFTER = regex.compile(rf"\S{{0,{LONGEST_VERBATIM}}}")


class VerbatimFinder:
    """One thread may add words while others search."""

    def __init__(self, words: Iterable[str] = ()) -> None:
        self._spellings: set[str] = set()
        # By how a word starts, the lengths that it may have, the longest first.
        self._lengths: dict[str, list[int]] = {}
        self.reach = Reach()
        self.add(words)

    def add(self, words: Iterable[str]) -> None:
        """Those that are not verbatim are passed over."""
        for word in map(spelling, filter(is_verbatim, words)):
            if head := _HEAD.match(word):
                self._spellings.add(word)
                if len(word) not in (lengths := self._lengths.get(head[0], [])):
                    self._lengths[head[0]] = sorted([len(word), *lengths], reverse=True)
                if len(word) > self.reach.characters or word.count(" ") > self.reach.spaces:
                    self.reach = Reach(max(len(word), self.reach.characters), max(word.count(" "), self.reach.spaces))

    def split(self, text: str) -> Iterator[tuple[str, str]]:
        """Each verbatim word with the text that leads to it, and lastly the rest of the text with ""."""
        done = 0
        for start, end in self._spans(text):
            yield text[done:start], text[start:end]
            done = _after_possessive(text, end)
        yield text[done:], ""

    def blanked(self, text: str) -> str:
        """With a space for each character of each verbatim word."""
        parts, done = [], 0
        for start, end in self._spans(text):
            parts.append(text[done:start])
            done = _after_possessive(text, end)
            parts.append(" " * (done - start))
        return "".join(parts) + text[done:]

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        done = 0
        for head in _HEAD.finditer(text) if self._spellings else ():
            if (lengths := self._lengths.get(spelling(head[0]))) and (start := head.start()) >= done:
                ends = (start + length for length in lengths if start + length <= len(text))
                if found := next((end for end in ends if self._is_word_at(text, start, end)), None):
                    yield start, found
                    done = found

    def _is_word_at(self, text: str, start: int, end: int) -> bool:
        if spelling(text[start:end]) not in self._spellings or text[end : end + 1].isalnum():
            return False
        before, after = _PIECE_BEFORE.match(text, 0, start), _PIECE_AFTER.match(text, _after_possessive(text, end))
        assert before and after
        # To cut a word out of a password or a longer address would leave parts that look harmless.
        stands_alone = not any(map(str.isalnum, before[0] + after[0]))
        return stands_alone or not looks_secret(text[before.start() : after.end()])


def _after_possessive(text: str, end: int) -> int:
    ending = _POSSESSIVE.match(text, end)
    return ending.end() if ending else end
