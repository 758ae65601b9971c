"""The compact word list and the quick picking, against plain lists."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app.language.letters import fold
from keyboard_app.language.tokenizer import MARKS
from keyboard_app.language.vocabulary import UNKNOWN_ID, Vocabulary, Words
from keyboard_app.prediction.largest import largest

WORD = st.text("asSé'я😀", min_size=1, max_size=4).filter(fold)


@given(st.lists(WORD), st.slices(12))
def test_words_behave_as_a_list(plain, part):
    words = Words.of(plain)
    assert list(words) == [words[place] for place in range(-len(words), 0)] == plain
    assert words[part] == plain[part]
    assert words.containing("'s\n").tolist() == [word.endswith("'s") for word in plain]


@given(st.lists(WORD, min_size=70, unique_by=str.lower), WORD)
def test_a_vocabulary_finds_its_words(words, other):
    forms = [*MARKS, *sorted(words, key=fold)]
    vocabulary = Vocabulary("en", forms, *np.zeros((2, len(forms)), np.uint8))
    assert list(map(vocabulary.id_of, forms)) == list(range(len(forms)))
    assert (vocabulary.id_of(other) == UNKNOWN_ID) == (fold(other) not in map(fold, words))
    fitting = forms[slice(*vocabulary.starting_with(fold(other)))]
    assert fitting == [form for form in forms[len(MARKS) :] if fold(form).startswith(fold(other))]


@given(st.sampled_from([0, 3, 500, 40_000]), st.integers(0, 40), st.sampled_from([2, 50, 10**6]), st.integers(0, 9))
def test_the_largest_come_in_order_and_ties_by_place(size, k, values, seed):
    scores = np.random.default_rng(seed).integers(values, size=size).astype(np.float32)
    original = scores.copy()
    expected = [(place + 7, scores[place]) for place in np.argsort(-scores, kind="stable")[:k] if scores[place]]
    assert largest(scores, k, 7) == expected
    assert (scores == original).all()
