"""Fits the speller's costs and weights, and the weights that tell a misspelling from a new word.

    python -m benchmarks.fitting.spelling LIST... [--real-words [LANGUAGE:]FILE...] [--text FILE] [--only PART]

A LIST holds English misspellings, a line each: `written<tab>meant`, or `written->meant` as in codespell's dictionary.
One named *.tagged is running text, as benchmarks.learned_mistakes reads it. Half of every file is held out, and every
file counts the same. There are three parts, each fitted with the others as they ship:

costs    spelling/costs.py. The score is the mean of 100 / the right word's rank.
weights  spelling/speller.py and homophones.py. Needs --text, which is well spelt: corrections cost its typist keys.
typos    spelling/typos.py. Needs --real-words: word lists or well-spelt texts, for the words the model lacks.
         The score is the mean log likelihood of the right verdict.
"""

import math
import random
import re
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, TypeVar

from benchmarks.fitting.search import Limits, Parameter, argument_parser, constant, fit, halves
from benchmarks.learned_mistakes import Mistake, mistakes_in
from keyboard_app import Predictor
from keyboard_app.language.tokenizer import tokenize
from keyboard_app.prediction.simulation import simulate
from keyboard_app.prediction.spelling import costs, homophones, speller, typos
from keyboard_app.prediction.spelling.errors import Errors
from keyboard_app.prediction.spelling.similar import similar_words

Item = TypeVar("Item")
# A list for each file.
Mistakes = list[list[Mistake]]

_COST_STEP = 0.8
# A free error would make two words the same. Costs are stored in tenths.
_LEAST_COST = 0.1
# One point of keystrokes saved is worth this many points of corrections.
_KEYSTROKE_WORTH = 10
# A learned misspelling misleads for good, while a real word in Review costs one click.
_MISSED_TYPO_WEIGHT = 1.25
# Any misspelling may open a sentence, though few in the lists do.
_CAPITALISED_WEIGHT = 0.1
_SPELLER_WEIGHTS = """_PLAUSIBLE _PLAUSIBLE_WORD _LIMIT _LIMIT_PER_LETTER _HEAD_START _TYPED_IN_FULL
    _NAME_WITHOUT_CAPITAL _CAPITAL_FOR_ANY_WORD _POSSESSIVE_UNMARKED _APOSTROPHE_UNUSED _OPENING_DOUBT _CONTEXT_DOUBT
    _FREQUENCY_DOUBT _ORDINARY_FREQUENCY""".split()
_TYPO_WEIGHTS = """_BASE _PER_COST _PER_FREQUENCY _PER_LETTER _PER_STRANGE_LETTER _SAME_ENDING _CAPITAL""".split()


class Group(NamedTuple):
    """One file's words that the model lacks."""

    name: str
    misspelt: bool
    weight: float
    words: list[typos.Evidence]


@cache
def predictor_for(language: str) -> Predictor:
    return Predictor(language)


def sample(items: list[Item], most: int) -> list[Item]:
    return random.Random(0).sample(items, min(most, len(items)))


def read_mistakes(path: Path, most: int) -> tuple[list[Mistake], list[Mistake]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    if path.suffix == ".tagged":  # A writer repeats mistakes, so neighbouring lines must stay together.
        middle = len(lines) // 2
        first, second = (
            [each for line in part for each in mistakes_in(line)] for part in (lines[:middle], lines[middle:])
        )
    else:
        pairs = filter(None, (re.fullmatch(r"(\S+)(?:\t|->)([^\s,]+)", line) for line in lines))
        first, second = halves([Mistake("", pair[1], pair[2]) for pair in pairs])
    return sample(first, most), sample(second, most)


def rank_score(lists: Mistakes) -> float:
    predictor = predictor_for("en")

    def points(mistake: Mistake) -> float:
        offered = [word.lower() for word in predictor.words(mistake.before + mistake.written)]
        return 100 / (offered.index(mistake.meant.lower()) + 1) if mistake.meant.lower() in offered else 0

    return fmean(fmean(map(points, mistakes)) for mistakes in lists)


def fit_costs(tuning: Mistakes, held_out: Mistakes, limits: Limits) -> None:
    def assign(name: str, way: str, value: float) -> None:
        setattr(costs, name, getattr(costs, name)._replace(**{way: value}))

    def score(lists: Mistakes) -> float:
        similar_words(predictor_for("en").model).errors = Errors("en")
        return rank_score(lists)

    parameters = []
    for name, cost in vars(costs).items():
        if isinstance(cost, float):
            parameters.append(constant(costs, name, _COST_STEP))
        elif isinstance(cost, costs.Cost):
            for way, shipped in cost._asdict().items():
                setter = partial(assign, name, way)
                parameters.append(Parameter(f"costs.{name}.{way}", shipped, setter, _COST_STEP, _LEAST_COST))
    fit(parameters, score, tuning, held_out, limits)
    similar_words(predictor_for("en").model).errors = Errors("en")


def fit_weights(tuning: Mistakes, held_out: Mistakes, lines: list[str], limits: Limits) -> None:
    def score(examples: tuple[Mistakes, list[str]]) -> float:
        lists, text = examples
        return rank_score(lists) + _KEYSTROKE_WORTH * simulate(predictor_for("en"), text).percent_saved

    parameters = [constant(speller, name) for name in _SPELLER_WEIGHTS]
    parameters += [constant(homophones, "_REAL_WORD"), constant(homophones, "_BY_EAR")]
    tuning_lines, held_out_lines = halves(lines)
    fit(parameters, score, (tuning, tuning_lines), (held_out, held_out_lines), limits)


def new_words(language: str, words: Iterable[str]) -> list[str]:
    return [word for word in words if word.isalpha() and not predictor_for(language).knows(word)]


def evidence_on(language: str, words: Iterable[str]) -> list[typos.Evidence]:
    return list(filter(None, map(typos.Typos(predictor_for(language).model).evidence, words)))


def likelihood(groups: list[Group]) -> float:
    def loss(group: Group) -> float:
        sign = -1 if group.misspelt else 1
        return fmean(math.log1p(math.exp(sign * word.log_odds())) for word in group.words)

    return -fmean(list(map(loss, groups)), [group.weight for group in groups])


def fit_typos(lists: dict[str, Mistakes], real_words: list[str], most: int, limits: Limits) -> None:
    """`lists` has each file's two halves."""
    tuning: list[Group] = []
    held_out: list[Group] = []
    for name, parts in lists.items():
        for groups, mistakes in zip((tuning, held_out), parts, strict=True):
            words = new_words("en", (mistake.written for mistake in mistakes))
            groups.append(Group(name, True, _MISSED_TYPO_WEIGHT, evidence_on("en", words)))
            capitalised = evidence_on("en", map(str.capitalize, words))
            groups.append(Group(f"{name}, capitalised", True, _CAPITALISED_WEIGHT * _MISSED_TYPO_WEIGHT, capitalised))
    for argument in real_words:
        language, path = argument.split(":", 1) if re.match(r"[a-z]{2,3}:", argument) else ("en", argument)
        words = new_words(language, sorted(set(tokenize(Path(path).read_text(encoding="utf-8")))))
        for groups, half in zip((tuning, held_out), halves(sample(words, 2 * most)), strict=True):
            groups.append(Group(Path(path).name, False, 1, evidence_on(language, half)))
    tuning, held_out = ([group for group in groups if group.words] for groups in (tuning, held_out))
    parameters = [constant(typos, name, lowest=-math.inf) for name in _TYPO_WEIGHTS]
    fit(parameters, likelihood, tuning, held_out, limits)
    print("Taken for misspellings by the shipped weights, in the held-out half:")
    for group in held_out:
        share = fmean(word.log_odds() > 0 for word in group.words)
        print(f"  {group.name:40} {share:6.1%} of {len(group.words)}")


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("lists", nargs="+", type=Path, metavar="LIST")
    parser.add_argument("--real-words", nargs="+", default=[], metavar="[LANGUAGE:]FILE")
    parser.add_argument("--text", type=Path)
    parser.add_argument("--only", choices=["costs", "weights", "typos"])
    parser.add_argument("--most", type=int, default=1000, help="most words, or lines of text, in each half of a file")
    options = parser.parse_args()
    limits = Limits(options.rounds, options.minutes)
    lists = {path.name: list(read_mistakes(path, options.most)) for path in options.lists}
    for name, parts in lists.items():
        if not all(parts):
            parser.error(f"{name} has too few misspellings")
    if (options.only == "weights" and not options.text) or (options.only == "typos" and not options.real_words):
        parser.error("weights needs --text, and typos needs --real-words")
    tuning, held_out = map(list, zip(*lists.values(), strict=True))
    if options.only in (None, "costs"):
        fit_costs(tuning, held_out, limits)
    if options.only in (None, "weights") and options.text:
        lines = options.text.read_text(encoding="utf-8").splitlines()
        fit_weights(tuning, held_out, lines[: 2 * options.most], limits)
    if options.only in (None, "typos") and options.real_words:
        fit_typos(lists, options.real_words, options.most, limits)


if __name__ == "__main__":
    main()
