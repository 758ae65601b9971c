import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app.editing.sentences import just_finished, sentences


@given(st.text('ab .!?"\n', max_size=30))
def test_sentences_lose_nothing_but_white_space(text):
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("old", "new", "words", "sentence"),
    [
        ("the ca", "the cat", "", ""),
        ("the cat", "the cat ", "cat", ""),
        ("cat", "cat ", "cat", ""),
        ("the the ", "the the the ", "the", ""),
        ("as soo", "as soon as ", "soon as", ""),
        ("Hi. The cat", "Hi. The cat.", "cat.", "The cat."),
        ("Hi. The cat ", "Hi. The cat. ", "", "The cat."),
        ("The cat.", "The cat. ", "", ""),
        ("The cat.", "The cat.\n", "", ""),
        ("The cat", "The cat\n", "cat", "The cat"),
    ],
)
def test_what_an_edit_finishes(old, new, words, sentence):
    assert (just_finished(old, new, "words"), just_finished(old, new, "sentences")) == (words, sentence)
