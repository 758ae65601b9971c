import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app.language.letters import fold, tidy
from keyboard_app.language.tokenizer import LINE, MARKS, is_word, rest_of_word, tokenize, unfinished_word

TEXT = st.text() | st.text("abI É'’.,!?\"()-–@/:3 \n\r\u0301\u200d\xad😀कि", max_size=40)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Hello, world!", "Hello , world !"),
        ("couldn’t rock'n'roll", "couldn't rock'n'roll"),
        ("well-known - yes", "well - known – yes"),
        ('He said "stop." Then', "He said “ stop . Then"),
        ("What?! No...", "What ? No …"),
        ("Dr. Smith, J. Doe", "Dr <dot> Smith , J <dot> Doe"),
        ("e.g. this, U.S. law", "<abbr> this , <abbr> law"),
        ("3.5 or 1,000 at 9:30.", "<num> or <num> at <num> ."),
        ("see https://example.org/a.b?c=d.", "see <url> ."),
        ("ann@example.org, notes.txt", "<url> , notes <dot> txt"),
        ("😀hello😀 (there)", "hello ( there )"),
        ("cafe\u0301 co\xadoperate", "café cooperate"),
        ("हिन्दी बोलते हैं।", "हिन्दी बोलते हैं ."),
        ("שָׁלוֹם צה״ל", "שָׁלוֹם צה״ל"),
        ("¿Dónde está?", "¿ Dónde está ?"),
        ("x" * 49, "<unk>"),
    ],
)
def test_tokens(text, tokens):
    assert tokenize(text) == [LINE, *tokens.split()]


def test_every_kind_of_line_end_starts_a_line():
    assert tokenize("a\r\nb\rc\n\n\nd") == [LINE, "a", LINE, "b", LINE, "c", LINE, "d"]


@pytest.mark.parametrize(
    ("text", "word"),
    [("", ""), ("a b ", ""), ("a\nhos", "hos"), ("couldn’", "couldn’"), ("'hos", "hos"), ("😀hos", "hos"), ("a.", "")],
)
def test_unfinished_word(text, word):
    assert unfinished_word(text) == word


@given(TEXT)
def test_a_token_is_a_mark_or_a_word_that_tokenizes_to_itself(text):
    for token in tokenize(text):
        assert token in MARKS or (is_word(token) and tokenize(token) == [LINE, token])


@given(TEXT, TEXT)
def test_lines_are_tokenized_independently(first, second):
    assert tokenize(f"{first}\n{second}") == tokenize(first) + tokenize(second)


@given(TEXT)
def test_word_parts_are_really_at_the_caret(text):
    assert text.endswith(unfinished_word(text))
    assert text.startswith(rest_of_word(text))


@given(st.text("abcÉéßİıøæ'ΣσςёЖ한글कि", min_size=1), st.integers(0, 8))
def test_the_beginning_of_a_word_folds_to_the_beginning_of_its_key(word, cut):
    assert fold(tidy(word)).startswith(fold(tidy(word[:cut])))
