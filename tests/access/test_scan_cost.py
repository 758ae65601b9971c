"""The scanning simulation, against sums done on paper."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app.access.layout_file import load_layout
from keyboard_app.access.scan_cost import scan_cost, typeable
from keyboard_app.errors import ForetypeError
from keyboard_app.resources import asset

SMALL = """version 1
layer letters
row a b {space} .
row {shift} {enter} {to:numbers} {backspace}
row ( {accents}
layer numbers
row 1 {to:letters}
accents a à á
"""
A, B, SPACE, STOP = 2, 3, 4, 5
SHIFT, ENTER, NUMBERS, BACKSPACE = 3, 4, 5, 6
BRACKET, ACCENTS = 4, 5
ONE, LETTERS = 2, 3
FREQUENCY, QWERTY = (load_layout(name, "compact", asset("no-profile"))[0] for name in ("frequency", "qwerty"))


class FixedWords:
    """Always offers the same words, with a capital at the start of the text."""

    def __init__(self, predictor, *words):
        self._predictor, self._words = predictor, words

    def __getattr__(self, name):
        return getattr(self._predictor, name)

    def words(self, text, k, new_words=True):
        return [word if text else word.capitalize() for word in self._words][:k]


@pytest.fixture
def small(profile):
    (profile / "layouts").mkdir(parents=True)
    (profile / "layouts/small.txt").write_text(SMALL, encoding="utf-8")
    layout, problem = load_layout("small", "compact", profile)
    assert problem == ""
    return layout


@pytest.mark.parametrize(
    ("line", "steps"),
    [
        ("Ab", A + B),
        ("ab", SHIFT + A + B),
        ("A B", A + SPACE + SHIFT + B),
        ("Ab. Ba", A + B + STOP + SPACE + B + A),
        ("A.B", A + STOP + SHIFT + B),
        ("A11b", A + NUMBERS + ONE + ONE + LETTERS + B),
        ("Bá", B + ACCENTS + A + 1 + 2),
    ],
)
def test_without_a_bar(line, steps, small, english):
    cost = scan_cost(small, [line], FixedWords(english))
    assert (cost.steps, cost.characters, cost.picks) == (steps + ENTER, len(line) + 1, 0)


FIRST, SECOND = 2, 3


@pytest.mark.parametrize(
    ("line", "picks", "keys"),
    [
        ("Abba baa", FIRST + SECOND, []),
        ("Abba. baa", FIRST + SECOND, [STOP]),
        ("abba", FIRST, [SHIFT]),
        ("Abba Baa", FIRST + SECOND, [SHIFT]),
        ("Abba .", FIRST, [SPACE, STOP]),
        ("Abba(", FIRST, [BACKSPACE, BRACKET]),
        ("B baa", SECOND, [B, SPACE]),
        ("B. baa", SECOND, [B, STOP]),
    ],
)
def test_the_bar_is_the_first_row_and_a_pick_brings_its_space(line, picks, keys, small, english):
    cost = scan_cost(small, [line], FixedWords(english, "abba", "baa"))
    assert cost.steps == picks + sum(1 + steps for steps in [*keys, ENTER])


def test_a_character_with_no_key(small, english):
    assert typeable(small) == set("aAbB .(1àÀáÁ\n")
    with pytest.raises(ForetypeError, match="no way to type 'z'"):
        scan_cost(small, ["z"], english)


PIECES = ["the", "The", "I", "you", "don't", "THANK", "www", "é", "3", " ", " ", " ", *".,!?:\"'’-/@()_"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_the_typist_writes_exactly_the_target(english, line):
    # A text that differs from its target is an error.
    assert scan_cost(FREQUENCY, [line], english).characters == len(line) + 1


def test_frequency_order_with_suggestions_halves_the_steps(english):
    lines = ["Could you open the window, please?", "I would like to see the doctor tomorrow morning."]
    plain = scan_cost(QWERTY, lines, english, slots=0)
    assert plain.picks == 0
    assert scan_cost(FREQUENCY, lines, english).steps < scan_cost(QWERTY, lines, english).steps
    assert scan_cost(FREQUENCY, lines, english).steps < plain.steps / 2
