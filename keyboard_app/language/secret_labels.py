"""Finds the words by which people name a secret, in any language. The words are in assets/words/secret-labels.txt."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from keyboard_app.language.letters import fold, tidy
from keyboard_app.resources import asset

# A word, a number or a sign. Python does not count Devanagari's vowel signs as letters.
_TOKEN = re.compile(r"(?:[^\W\d_]|[\u0900-\u0963])+|\d+|\S")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_DOUBLED_LETTER = re.compile(r"(.)(?=\1)")
_HAMZA = re.compile("[\u0653-\u0655]")
_JOINERS = frozenset("-‐‑_.@$*'")
_MOST_EXTRA_LETTERS = 3
_LONGEST_ENDING = 3
_WORDS_REMEMBERED = 4096


class Kind(StrEnum):
    """The sections of the file, where each is explained."""

    SECRET = "secret"
    CODE = "code"
    EVERYDAY = "everyday"
    ORDINARY = "ordinary"
    IS = "is"
    FOR = "for"
    COMMON = "common"


class Label(NamedTuple):
    kind: Kind
    start: int  # In tokens.
    end: int


def asks_for_secret(label: str) -> bool:
    """Whether a form field with this name, label, id or autocomplete attribute is for a secret."""
    tokens = split_tokens(label)
    return any(
        found.kind is not Kind.EVERYDAY or not any(map(str.isalpha, tokens[found.end :]))
        for found in find_labels(tokens)
    )


def is_plain_label(word: str) -> bool:
    """Whether it is a label with at most an ending, so that no secret can be part of it."""
    folded = "".join(split_tokens(word))
    return any(
        folded.startswith(stem := term.strip("*")) and len(folded) - len(stem) <= _LONGEST_ENDING
        for term in label_index().terms_of(folded)
        if term in label_index().whole_terms
    )


def split_tokens(text: str) -> list[str]:
    """Words without case or accents, numbers and signs. The parts of "apiKey" are words."""
    if not text[1:].islower():
        text = _CAMEL_HUMP.sub(" ", text)
    return _TOKEN.findall(_folded(text))


def find_labels(tokens: Sequence[str]) -> list[Label]:
    """Those of the kinds SECRET, CODE and EVERYDAY, unless they are part of an ordinary expression."""
    found = list(label_index().matches(tokens))
    ordinary = {place for kind, start, end in found if kind is Kind.ORDINARY for place in range(start, end)}
    return [label for label in found if not ordinary.issuperset(range(label.start, label.end))]


class LabelIndex:
    """A label is a sequence of terms, and a term is a word as the file writes it, with its * or ~."""

    def __init__(self, listing: str) -> None:
        self.words: dict[Kind, set[str]] = {Kind.IS: set(), Kind.FOR: set(), Kind.COMMON: set()}
        self._by_first_term: dict[str, set[tuple[Kind, tuple[str, ...]]]] = defaultdict(set)
        self._by_slip: dict[str, str] = {}
        for kind, entry in _entries(listing):
            if kind in self.words:
                self.words[kind].add(entry)
            else:
                self._add(kind, entry)
        labels = [terms for labels in self._by_first_term.values() for kind, terms in labels if kind != Kind.ORDINARY]
        self.whole_terms = {terms[0] for terms in labels if len(terms) == 1}
        self.endings = {terms[-2:] for terms in labels if len(terms) > 1}
        self.next_to_last_terms, self.last_terms = map(set, zip(*self.endings, strict=True))
        self._terms = {term for labels in self._by_first_term.values() for _, terms in labels for term in terms}
        self._stems: dict[str, list[str]] = defaultdict(list)  # By their first two letters.
        for term in self._terms:
            if term.endswith("*") and not term.startswith("*"):
                self._stems[term[:2]].append(term[:-1])
        self._inner_terms = [(term.strip("*"), term) for term in self._terms if term.startswith("*")]
        self._any_inner = re.compile("|".join(sorted(re.escape(letters) for letters, _ in self._inner_terms)))
        self._slip_lengths: dict[str, set[int]] = defaultdict(set)  # By first letter.
        for slip in self._by_slip:
            self._slip_lengths[slip[0]].update(range(len(slip), len(slip) + _MOST_EXTRA_LETTERS + 1))
        self.terms_of = lru_cache(_WORDS_REMEMBERED)(self._terms_of)

    def matches(self, tokens: Sequence[str]) -> Iterator[Label]:
        for start, terms in enumerate(map(self.terms_of, tokens)):
            for term in terms:
                for kind, label in self._by_first_term.get(term, ()):
                    if end := self._end_of(label[1:], tokens, start + 1):
                        yield Label(kind, start, end)

    def _add(self, kind: Kind, entry: str) -> None:
        terms = entry.removeprefix("~").split()
        joined = "".join(terms)
        self._by_first_term[terms[0]].add((kind, tuple(terms)))
        if "*" not in joined[1:-1]:
            self._by_first_term[joined].add((kind, (joined,)))
        if entry.startswith("~"):
            self._by_slip |= dict.fromkeys(_slips(_without_doubles(joined.strip("*"))), joined)

    def _end_of(self, terms: Sequence[str], tokens: Sequence[str], place: int) -> int | None:
        for term in terms:
            if place < len(tokens) and tokens[place] != term and tokens[place] in _JOINERS:
                place += 1
            if place == len(tokens) or term not in self.terms_of(tokens[place]):
                return None
            place += 1
        return place

    def _terms_of(self, word: str) -> tuple[str, ...]:
        terms = [f"{stem}*" for stem in self._stems.get(word[:2], ()) if word.startswith(stem)]
        if word in self._terms:
            terms.append(word)
        if self._any_inner.search(word):
            terms += [
                term
                for letters, term in self._inner_terms
                if (letters in word if term.endswith("*") else word.endswith(letters))
            ]
        if len(word) in self._slip_lengths.get(word[0], ()):
            terms += {self._by_slip[slip] for slip in self._by_slip.keys() & _slips(_without_doubles(word))}
        return tuple(terms)


@cache
def label_index() -> LabelIndex:
    return LabelIndex(asset("words/secret-labels.txt").read_text("utf-8"))


def _folded(text: str) -> str:
    """Unlike `fold`, it keeps apostrophes, since they end words."""
    if text.isascii():
        return text.lower()
    text = tidy(unicodedata.normalize("NFKC", text))
    text = "'".join(map(fold, text.split("'")))
    return _HAMZA.sub("", text).replace("ي", "ی").replace("ك", "ک")  # Arabic and Persian keyboards differ in these.


def _entries(listing: str) -> Iterator[tuple[Kind, str]]:
    for line in _folded(listing).splitlines():
        if line.startswith("["):
            kind = Kind(line.strip("[]"))
        elif line and not line.startswith("#"):
            yield from ((kind, entry.strip()) for entry in line.partition(":")[2].split(","))


def _without_doubles(word: str) -> str:
    return _DOUBLED_LETTER.sub("", word)


def _slips(word: str) -> list[str]:
    """The word, and the word less any letter but its first. Two words share one of these if they are a slip apart."""
    return [word[:place] + word[place + 1 :] for place in range(1, len(word) + 1)]
