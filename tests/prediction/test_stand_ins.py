"""Letters that are typed for those that the keys lack, and words that shout alike."""

from functools import cache

import pytest

from keyboard_app import Predictor
from tests.support.models import model_from

shipped = cache(Predictor)


@pytest.mark.parametrize(
    ("language", "text", "word"),
    [
        *(("de", f"Viele {typed}", "Grüße") for typed in ("Gruse", "Grüse", "Gruese", "Gruesse", "Grusse", "Gruesee")),
        ("de", "VIELE GRUSE", "GRÜSSE"),
        ("de", "Das ist schoen", "schön"),
        ("de", "Ich heise", "heiße"),
        ("de", "Wir reden ueber", "über"),
        ("de", "Das Maedhcen", "Mädchen"),
        ("de", "Meine Steuererklaer", "Steuererklärung"),
        ("de", "Das ist eine neue", "neue"),
        ("fr", "C'est ma seu", "sœur"),
        ("fr", "un veu", "vœu"),
    ],
)
def test_the_word_that_was_meant_comes_first(language, text, word):
    assert shipped(language).words(text)[0] == word


def test_nordic_letters(tmp_path):
    predictor = Predictor(model_from(tmp_path, "vi så blåbær og en smørkage på øen\nen blaa ske\n" * 5, "da"))
    for typed, word in {"blaabaer": "blåbær", "blaabe": "blåbær", "smoer": "smørkage", "oeen": "øen"}.items():
        assert predictor.words(f"vi så {typed}")[0] == word


def test_they_are_corrections_and_respect_what_is_switched_off():
    assert "Grüße" not in Predictor("de", spelling=False).words("Viele Gruse")
    assert "schön" not in shipped("de").words("anna@schoen")
    assert sum(each.probability for each in shipped("de").suggest("Viele Gruse")) <= 1.001


@pytest.mark.parametrize("text", ["VIEL SPA", "ICH WEI", "DAS IST GRO", "ER SAGT DA", "Viel SPA", "Die Ma", "Wei"])
def test_no_word_is_offered_twice_and_its_slot_is_filled(text):
    for k in (5, 30):
        words = shipped("de").words(text, k)
        assert len(set(words)) == k and words == [each.word for each in shipped("de").suggest(text, k)]
