"""A simulated typist, who takes the right word as soon as the bar shows it."""

import time
from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field

from keyboard_app.language.letters import lower, tidy
from keyboard_app.language.tokenizer import LONGEST_WORD, word_spans
from keyboard_app.prediction.context import CONTEXT_CHARACTERS
from keyboard_app.prediction.predictor import Predictor

RANKS = 5


@dataclass
class Outcome:
    characters: int = 0
    words: int = 0
    unknown: int = 0
    keys_saved: int = 0
    # How many words were first, second... before any of their letters was typed.
    at_rank: list[int] = field(default_factory=lambda: [0] * RANKS)
    seconds: "array[float]" = field(default_factory=lambda: array("f"))

    def top(self, ranks: int) -> float:
        return 100 * sum(self.at_rank[:ranks]) / max(self.words, 1)

    @property
    def percent_saved(self) -> float:
        return 100 * self.keys_saved / max(self.characters, 1)

    @property
    def percent_unknown(self) -> float:
        return 100 * self.unknown / max(self.words, 1)


def simulate(predictor: Predictor, lines: Iterable[str], slots: int = 5) -> Outcome:
    """Each line is a message of its own. A pick costs one key and brings its space; case is ignored."""
    outcome = Outcome()
    for line in lines:
        outcome.characters += len(line)
        for start, end in word_spans(line):
            before = line[max(start - CONTEXT_CHARACTERS, 0) : start]
            _type_word(predictor, before, line[start:end], line.startswith(" ", end), slots, outcome)
    return outcome


def _type_word(predictor: Predictor, before: str, written: str, spaced: bool, slots: int, outcome: Outcome) -> None:
    language, vocabulary = predictor.language, predictor.model.vocabulary
    wanted = lower(tidy(written), language)
    outcome.words += 1
    outcome.unknown += lower(vocabulary.forms[vocabulary.id_of(wanted)], language) != wanted
    for typed in range(min(len(written), LONGEST_WORD)):
        started = time.perf_counter()
        words = predictor.words(before + written[:typed], max(slots, RANKS))
        outcome.seconds.append(time.perf_counter() - started)
        offered = [lower(tidy(word), language) for word in words]
        if not typed and wanted in offered[:RANKS]:
            outcome.at_rank[offered.index(wanted)] += 1
        if wanted in offered[:slots]:
            outcome.keys_saved += len(written) + spaced - typed - 1
            return
