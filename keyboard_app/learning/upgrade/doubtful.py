"""Judges format 1's words by today's rules: which would have gone to Review, or would not have been learned."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.model_file import Model
from keyboard_app.language.secrets import mentions_secret, secret_spans
from keyboard_app.language.tokenizer import ADDRESS, INITIALS, INNER_DOT, LINE, NUMBER
from keyboard_app.language.vocabulary import UNKNOWN_ID
from keyboard_app.learning.contents import COUNT, FIRST, SECOND, USED, WORD, Contents, WordRow
from keyboard_app.learning.counts import form_to_judge
from keyboard_app.learning.schema import KNOWN, MARK, spelling
from keyboard_app.learning.upgrade.first_rule import FirstRule
from keyboard_app.learning.upgrade.passages import HOLE, passages
from keyboard_app.prediction.spelling.typos import Typos

# Stands for the probability of a word that a model lacks: less than that of any word it has.
_UNSEEN = 1e-9
# How marks are written out again. Any other is written as it is, with a space after it unless it is joining.
_WRITTEN = {LINE: "\n", NUMBER: " 1", ADDRESS: " 1", INITIALS: " 1", INNER_DOT: "."}
_JOINING = ("\n", "-")
_IN_NAMES = ("-", INNER_DOT)
_LONGEST_NAME = 7  # In tokens.


def doubtful_words(contents: Contents, models: Sequence[Model]) -> list[str]:
    """Their spellings. `models` has one for each language that the words may be in, the user's own first."""
    words = contents.words
    if not words or not models:
        return []
    ids = np.array([[model.vocabulary.id_of(word.form) for word in words] for model in models])
    languages = _languages(contents, words, models, ids)
    unknown = {word.id for place, word in enumerate(words) if ids[languages[place], place] == UNKNOWN_ID}
    around = _Surroundings(contents, words, unknown)
    uses, last_used = _uses(contents)
    judges = {language: (Typos(models[language]), FirstRule(models[language])) for language in set(languages)}
    doubtful = []
    for word, language in zip(words, languages, strict=True):
        # Only approving or unblocking marks a word as used later than its last use in a text.
        if word.state != KNOWN or word.added or word.approved or word.used > last_used[word.id]:
            continue
        typos, first_rule = judges[language]
        is_name = word.capital > 0
        # A password may look like a name, but is then met nowhere else than after its mention.
        is_secret = word.id in around.near_secret and (not is_name or around.after_mention[word.id] >= uses[word.id])
        form = form_to_judge(word.form, word.small, is_name)
        is_typo = word.id not in around.in_added_name and typos.needs_review(form, is_name)
        # If format 1's own rule held it back, and yet it is known, then it was approved.
        if (is_secret or is_typo) and (is_name or not first_rule.flags(word.form)):
            doubtful.append(spelling(word.form))
    return doubtful


def _languages(contents: Contents, words: list[WordRow], models: Sequence[Model], ids: NDArray[np.intp]) -> list[int]:
    """For each word, the index of the model that finds it and its neighbours the likeliest."""
    # Sequences name words by their ids, which may be far apart. 0, for no word, gets a spare place at the end.
    numbers = np.array([*(word.id for word in words), 0])
    order = np.argsort(numbers)
    columns = [order[numbers[order].searchsorted(contents.sequences[:, column])] for column in (FIRST, SECOND, WORD)]
    is_word = np.array([word.state != MARK for word in words])
    fits = np.zeros((len(models), len(numbers)))
    for model, known, fit in zip(models, ids, fits, strict=True):
        probabilities = np.where(is_word & (known != UNKNOWN_ID), model.table.unigrams[known], 0)
        own = np.append(np.log(probabilities + _UNSEEN), 0)
        of_sequences = sum(own[column] for column in columns)
        for column in columns:
            fit += np.bincount(column, of_sequences, len(numbers))
    languages: list[int] = np.argmax(fits, axis=0)[:-1].tolist()
    return languages


def _uses(contents: Contents) -> tuple[Counter[int], Counter[int]]:
    """By id: how often each word was used in a text, and the place of the last use."""
    uses: Counter[int] = Counter()
    last_used: Counter[int] = Counter()
    single_words = contents.sequences[contents.sequences[:, SECOND] == 0]
    for word, count, used in single_words[:, [WORD, COUNT, USED]].tolist():
        uses[word] += count
        last_used[word] = max(last_used[word], used)
    return uses, last_used


class _Surroundings:
    """What the text around the `unknown` ids says about them."""

    def __init__(self, contents: Contents, words: list[WordRow], unknown: set[int]) -> None:
        # In text that learning now skips, and how often after the mention of the secret.
        self.near_secret: set[int] = set()
        self.after_mention: Counter[int] = Counter()
        self.in_added_name: set[int] = set()
        self._unknown = unknown
        marks = {word.id: word.form for word in words if word.state == MARK}
        self._not_in_names = {number for number, mark in marks.items() if mark not in _IN_NAMES}
        self._written = {HOLE: " "} | {word.id: f" {word.form}" for word in words}
        self._written |= {number: _WRITTEN.get(mark, mark) for number, mark in marks.items()}
        line = next((number for number, mark in marks.items() if mark == LINE), HOLE)
        for passage in passages(contents.sequences, line):
            if not unknown.isdisjoint(passage):
                self._find_secrets(passage)
                self._find_added_names(passage)

    def _find_secrets(self, passage: list[int]) -> None:
        pieces = [self._written[number] for number in passage]
        for place in range(1, len(pieces)):
            if pieces[place - 1] in _JOINING:
                pieces[place] = pieces[place].lstrip(" ")
        text, ends = "".join(pieces), list(accumulate(map(len, pieces)))
        for start, end in secret_spans(text):
            since = start
            for place in range(bisect_right(ends, start), bisect_right(ends, end)):
                number = passage[place]
                if number == HOLE:
                    since = ends[place]
                elif number in self._unknown and not mentions_secret(pieces[place]):
                    self.near_secret.add(number)
                    self.after_mention[number] += mentions_secret(text[since : ends[place]])

    def _find_added_names(self, passage: list[int]) -> None:
        """Format 1 learned a name of several words as a text of its own, which began with a hole instead of a line."""
        holes = [place for place, number in enumerate(passage) if number == HOLE]
        for start, end in pairwise([*holes, len(passage)]):
            name = passage[start + 1 : end]
            if 1 < len(name) <= _LONGEST_NAME and self._not_in_names.isdisjoint(name):
                self.in_added_name.update(name)
