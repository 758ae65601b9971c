import pytest

from keyboard_app import Predictor
from keyboard_app.learning.personal_words import PersonalWords
from keyboard_app.learning.store import Store


@pytest.mark.parametrize("word", ["house", "HOUSE", "don’t", "I"])
def test_the_models_words_are_known(english, word):
    assert english.knows(word)


@pytest.mark.parametrize("word", ["hous", "", ".", "<s>", "the house"])
def test_other_letters_are_not(english, word):
    assert not english.knows(word)


def test_only_a_longer_word_is_begun(english):
    assert english.begins_word("Hous") and english.begins_word("house")
    assert english.knows("themselves") and not english.begins_word("themselves")
    assert not english.begins_word("qzx")


def test_a_persons_words_are_known_until_they_are_forgotten(english_model):
    store, predictor = Store(None), Predictor(english_model)
    personal = PersonalWords(store, english_model)
    predictor.use_layers(personal, None)
    assert not predictor.knows("Zorblax")
    personal.learn("I met Zorblax becuase I could.")
    assert predictor.knows("zorblax") and not predictor.knows("Zorbla") and not predictor.knows("becuase")
    assert predictor.begins_word("Zorbl") and not predictor.begins_word("Zorblax")
    store.forget("Zorblax")
    assert not predictor.knows("Zorblax") and not predictor.begins_word("Zorbl")
    store.close()
