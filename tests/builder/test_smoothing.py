import math
from collections import Counter
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keyboard_app.language.tokenizer import LINE
from model_builder import partition
from model_builder.build import Pruned
from model_builder.evaluation.perplexity import full_probabilities, perplexity, rows_to_score
from model_builder.progress import Progress
from model_builder.recipe import METHODS
from model_builder.smoothing.choice import make_smoother
from model_builder.smoothing.turing import good_turing_ratios, katz_ratios
from tests.support.models import counted_from, made_up_text

# 12 tokens with the line ends: ox 3, eats 2, hay 2, naps 1, yak 1, end 3. With <unk>, seven are possible.
WORKED = "ox eats hay\nox eats hay\nyak ox naps\n"
DISTRIBUTIONS = [method for method in METHODS if method != "stupid-backoff"]


def scorer(folder, text, **keys):
    counted, recipe = counted_from(folder, text, **keys)
    smoother = make_smoother(recipe, counted.tallies, lambda _: None)

    def score(ngrams):
        rows = np.uint32([[counted.vocabulary.id_of(token) for token in ngram] for ngram in ngrams])
        return full_probabilities(counted, smoother, rows, Progress())

    return score, counted


# The single-word probabilities of "eats" and "hay" that the interpolated methods lean on.
ABSOLUTE = (2 - 0.5) / 12 + 0.5 * 6 / 12 / 7
KNESER_NEY = (1 - 0.5) / 8 + 0.5 * 6 / 8 / 7  # Each follows one word, of eight distinct pairs.


@pytest.mark.parametrize(
    ("keys", "eats", "hay"),
    [
        ({"method": "mle"}, 2 / 3, 0),
        ({"method": "add-one"}, 3 / 10, 1 / 10),
        ({"method": "add-one", "add_k": 0.5}, 2.5 / 6.5, 0.5 / 6.5),
        ({"method": "stupid-backoff"}, 2 / 3, 0.4 * 2 / 12),
        ({"method": "stupid-backoff", "backoff_factor": 0.75}, 2 / 3, 0.75 * 2 / 12),
        ({"method": "good-turing", "discounts": (0.5, 0.5)}, 1.5 / 3, 1 / 3 / 5),
        ({"method": "katz", "discounts": (0.5, 0.5)}, 1.5 / 3, 1 / 3 * (1.5 / 12) / (1 - 2 / 12)),
        ({"method": "absolute", "discounts": (0.5,)}, 1.5 / 3 + ABSOLUTE / 3, ABSOLUTE / 3),
        ({"method": "kneser-ney", "discounts": (0.5,)}, 1.5 / 3 + KNESER_NEY / 3, KNESER_NEY / 3),
    ],
)
def test_worked_example(tmp_path, keys, eats, hay):
    score, _ = scorer(tmp_path, WORKED, order=2, **keys)
    assert score([("ox", "eats"), ("ox", "hay")]) == pytest.approx([eats, hay], rel=1e-5)


def test_katz_discounts_follow_the_formula():
    n = [0, 1000, 300, 140, 80, 50, 35, 0]
    common = 6 * n[6] / n[1]
    expected = [((r + 1) * n[r + 1] / n[r] / r - common) / (1 - common) for r in range(1, 6)]
    assert katz_ratios(np.array(n)).tolist() == pytest.approx([1, *expected, 1])


def test_good_turing_uses_turings_estimate_and_then_the_fitted_line():
    n = np.array([0, 100_000, *(round(100_000 / r**2.5) for r in range(2, 60)), 0])
    n[1] *= 2
    ratios = good_turing_ratios(n)
    assert ratios[1] == pytest.approx(2 * n[2] / n[1])
    assert ratios[40] == pytest.approx((41 / 40) ** -1.5, rel=0.005)


@pytest.mark.parametrize("order", [1, 2, 3, 6])
@pytest.mark.parametrize("method", DISTRIBUTIONS)
def test_every_context_sums_to_one(tmp_path, method, order):
    text = made_up_text(400, words=60)
    score, counted = scorer(tmp_path, text, method=method, order=order)
    tokens = [
        form
        for form, possible in zip(counted.vocabulary.forms, counted.tallies.possible_tokens(), strict=True)
        if possible
    ]
    lines = [[LINE] * 5 + line.split() for line in (text + made_up_text(5, seed=2, words=60)).splitlines()[-15:]]
    contexts = [line[end - order + 1 : end] for line in lines for end in range(5, len(line) + 1)]
    sums = score([(*context, token) for context in contexts for token in tokens]).reshape(len(contexts), -1).sum(axis=1)
    assert sums == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("keys", [{"size": 0.05}, {"min_counts": (3,)}, {"min_gain": 4.0}, {}])
@pytest.mark.parametrize("method", DISTRIBUTIONS)
def test_the_pruned_table_sums_to_one_too(tmp_path, method, keys):
    text = made_up_text(1500, words=60)
    counted, recipe = counted_from(tmp_path, text, method=method, order=3, **keys)
    pruned = Pruned(counted, recipe, Progress())
    model = pruned._pack(pruned.contexts(marks=True))
    for line in text.splitlines()[:40]:
        followers = model.table.lookup([model.vocabulary.id_of(word) for word in line.split()[-2:]])
        scores, factor = model.table.scores(followers, model.header.even_share)
        assert scores[counted.tallies.possible_tokens()].sum() * factor == pytest.approx(1, abs=0.05)


def textbook_kneser_ney(text, order, discounts=None):
    """Chen and Goodman's definition, with no thought for speed."""
    lines = [("<start>", *line.split(), LINE) for line in text.splitlines()]
    counts = Counter(
        line[end - n : end] for line in lines for n in range(1, order + 1) for end in range(max(n, 2), len(line) + 1)
    )
    before = Counter(ngram[1:] for ngram in counts)
    adjusted = {g: count if len(g) == order or g[0] == "<start>" else before[g] for g, count in counts.items()}
    possible = len({g for g in counts if len(g) == 1}) + 1

    @cache
    def discount(n, count):
        if discounts or not count:
            return count and discounts[min(count, 3) - 1]
        k, seen = min(count, 3), Counter(value for g, value in adjusted.items() if len(g) == n)
        return k - (k + 1) * seen[1] / (seen[1] + 2 * seen[2]) * seen[k + 1] / seen[k]

    @cache
    def followers(context):
        return {g[-1]: value for g, value in adjusted.items() if g[:-1] == context}

    def probability(context, word):
        below = probability(context[1:], word) if context else 1 / possible
        if not (seen := followers(context)):
            return below
        n, count = len(context) + 1, seen.get(word, 0)
        return (count - discount(n, count) + sum(discount(n, c) for c in seen.values()) * below) / sum(seen.values())

    def of_text(test):
        test_lines = [("<start>", *line.split(), LINE) for line in test.splitlines()]
        return [
            probability(line[max(end - order + 1, 0) : end], line[end])
            for line in test_lines
            for end in range(1, len(line))
            if (line[end],) in counts
        ]

    return of_text


@pytest.mark.parametrize("rows_per_part", [150_000, 40])
def test_kneser_ney_with_estimated_discounts(tmp_path, monkeypatch, rows_per_part):
    monkeypatch.setattr(partition, "ROWS_PER_PART", rows_per_part)
    text, test = made_up_text(900, words=1500), made_up_text(30, seed=5, words=1500)
    counted, recipe = counted_from(tmp_path, text, order=4)
    smoother = make_smoother(recipe, counted.tallies, pytest.fail)
    expected = math.exp(-np.log(textbook_kneser_ney(text, 4)(test)).mean())
    assert perplexity(counted, smoother, rows_to_score(counted, test.splitlines(), 4), Progress()) == pytest.approx(
        expected
    )


LINES = st.lists(
    st.lists(st.sampled_from(["ox", "yak", "hay", "eats"]), min_size=1, max_size=7).map(" ".join),
    min_size=1,
    max_size=12,
).map("\n".join)


@settings(max_examples=60)
@given(LINES, LINES, st.integers(1, 6), st.sampled_from([2, 5, 1000]))
def test_kneser_ney_on_any_corpus(tmp_path_factory, text, test, order, rows_per_part):
    discounts = (0.6, 1.1, 1.4)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(partition, "ROWS_PER_PART", rows_per_part)
        counted, recipe = counted_from(
            tmp_path_factory.getbasetemp(), text, order=order, discounts=discounts, language="xx"
        )
    smoother = make_smoother(recipe, counted.tallies, pytest.fail)
    found = full_probabilities(counted, smoother, rows_to_score(counted, test.splitlines(), order), Progress())
    assert found == pytest.approx(textbook_kneser_ney(text, order, discounts)(test), rel=1e-5)
