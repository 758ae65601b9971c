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
_DOUBLED_LETTER = re.compile(r"(.)\1+")
_SAME_LETTERS = str.maketrans("يك", "یک")  # Arabic and Persian keyboards differ in these.
_JOINERS = frozenset("-‐‑_.@$*")
_LONGEST_WORD = 60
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


def split_tokens(text: str) -> list[str]:
    """Words without case or accents, numbers and signs. The parts of "apiKey" are words."""
    text = fold(
        _CAMEL_HUMP.sub(" ", tidy(unicodedata.normalize("NFKC", text))).replace("'", "’")
    )  # Folding would drop a straight apostrophe.
    return _TOKEN.findall(text if text.isascii() else text.translate(_SAME_LETTERS))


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
        self.opening_terms = {term for terms in labels for term in terms[:-1]}
        self.closing_terms = {terms[-1] for terms in labels if len(terms) > 1}
        self._terms = {term for labels in self._by_first_term.values() for _, terms in labels for term in terms}
        self._stems: dict[str, list[str]] = defaultdict(list)  # By their first two letters.
        for term in self._terms:
            if term.endswith("*") and not term.startswith("*"):
                self._stems[term[:2]].append(term[:-1])
        self._inner_terms = [(term.strip("*"), term) for term in self._terms if term.startswith("*")]
        self._any_inner = re.compile("|".join(sorted(re.escape(letters) for letters, _ in self._inner_terms)))
        self._slip_shapes = {(slip[0], len(slip)) for slip in self._by_slip}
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
            self._by_slip |= dict.fromkeys(_slips(_DOUBLED_LETTER.sub(r"\1", joined.strip("*"))), joined)

    def _end_of(self, terms: Sequence[str], tokens: Sequence[str], place: int) -> int | None:
        for term in terms:
            if place < len(tokens) and tokens[place] != term and (tokens[place] in _JOINERS or tokens[place] == "’"):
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
        if len(word) <= _LONGEST_WORD:
            single = _DOUBLED_LETTER.sub(r"\1", word) if _DOUBLED_LETTER.search(word) else word
            if (single[0], len(single)) in self._slip_shapes or (single[0], len(single) - 1) in self._slip_shapes:
                terms += {self._by_slip[slip] for slip in _slips(single) if slip in self._by_slip}
        return tuple(terms)


@cache
def label_index() -> LabelIndex:
    return LabelIndex(asset("words/secret-labels.txt").read_text("utf-8"))


def _entries(listing: str) -> Iterator[tuple[Kind, str]]:
    for line in fold(listing.replace("'", "’")).translate(_SAME_LETTERS).splitlines():
        if line.startswith("["):
            kind = Kind(line.strip("[]"))
        elif line and not line.startswith("#"):
            yield from ((kind, entry.strip()) for entry in line.partition(":")[2].split(","))


def _slips(word: str) -> list[str]:
    """The word, and the word less any letter but its first. Two words share one of these if they are a slip apart."""
    return [word[:place] + word[place + 1 :] for place in range(1, len(word) + 1)]
