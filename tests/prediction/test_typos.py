"""Misspellings are told from new words, and earlier use does not make them right."""

import gc
import weakref
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app import Predictor
from keyboard_app.learning.personal_words import PersonalWords
from keyboard_app.learning.store import Store
from keyboard_app.prediction.context import UNSEEN
from keyboard_app.prediction.spelling.similar import similar_words
from keyboard_app.prediction.spelling.typos import Typos
from tests.support.models import model_from

predictor_for = cache(Predictor)


@pytest.fixture(scope="module", autouse=True)
def release_models():
    yield
    predictor_for.cache_clear()


@pytest.fixture
def learner():
    """Makes a predictor that has learned a text."""
    store = Store(None)

    def learn(text, language="en"):
        predictor = Predictor(predictor_for(language).model)
        personal = PersonalWords(store, predictor.model)
        predictor.use_layers(personal, None)
        personal.learn(text)
        return predictor

    learn.store = store
    yield learn
    store.close()


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "wiht oxijen becos tempricher gloocose Becos Wensday sikology did'nt dosen't NESSASERY"),
        ("de", "fileicht warscheinlich Sauerstof Temperatuhr schprechen"),
        ("fr", "oxigène l'oxigène bocou ortografe éxemple"),
        ("es", "oxijeno porke nesesito serbesa ospital"),
    ],
)
def test_slips_and_spellings_by_sound_are_likely(language, words):
    typos = Typos(predictor_for(language).model)
    assert [word for word in words.split() if not typos.is_likely(word)] == []


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "with fiend carer yore thylakoid baclofen priya Radomirek kubectl standups naïve dont Ann's wiHt TEH"),
        ("de", "Geschirrtuch Rollstuhlrampe unterschriebenem"),
        ("fr", "déambulateur l'orthophoniste mangé"),
        ("es", "cantábamos fisioterapeutas comeríamos"),
    ],
)
def test_names_terms_inflections_and_compounds_are_not(language, words):
    typos = Typos(predictor_for(language).model)
    assert [word for word in words.split() if typos.is_likely(word)] == []


def test_a_capital_speaks_for_a_name_unless_every_noun_has_one(english_model):
    assert not Typos(english_model).is_likely("Becos", mid_sentence_capital=True)
    german = Typos(predictor_for("de").model)
    assert german.is_likely("Sauerstof", mid_sentence_capital=True)
    assert not german.is_likely("Radomirek", mid_sentence_capital=True)


@given(st.text("aesZ'’é\u0301ßя1 ", max_size=30))
def test_any_letters_can_be_judged(english_model, form):
    typos = Typos(english_model)
    assert typos.is_possible(form) or not typos.is_likely(form)


SENTENCES = [
    ("en", "We need oxijen becos the tempricher is high.", "We need oxijen", "oxygen"),
    ("en", "We need oxijen becos the tempricher is high.", "becos", "because"),
    ("en", "We need oxijen becos the tempricher is high.", "The tempr", "temperature"),
    ("de", "Ich komme fileicht morgen.", "Ich komme fileicht", "vielleicht"),
    ("fr", "Merci bocou pour tout.", "Merci bocou", "beaucoup"),
    ("es", "Yo nesesito agua.", "Yo nesesito", "necesito"),
]


@pytest.mark.parametrize(("language", "sentence", "typed", "meant"), SENTENCES)
def test_a_misspelling_is_corrected_again_before_and_after_it_is_learned(learner, language, sentence, typed, meant):
    assert predictor_for(language).words(f"{sentence}\n{typed}")[0].lower() == meant
    assert learner(sentence, language).words(typed)[0] == meant
    assert learner.store.words(state="review")


@pytest.mark.parametrize(
    ("language", "text", "word"),
    [
        ("en", "Plants make gloocose from light. The gloo", "gloocose"),
        ("en", "Plants make gloocose.\nPlants make gloocose.\nPlants make ", "gloocose"),
        ("de", "Wir brauchen Sauerstof. Der Sauer", "Sauerstof"),
        ("fr", "Il faut de l'oxigène. Il manque de l'ox", "l'oxigène"),
        ("es", "Falta oxijeno. El ox", "oxijeno"),
    ],
)
def test_the_texts_own_misspelling_is_not_offered(language, text, word):
    assert word not in predictor_for(language).words(text, 50)


def test_the_texts_own_names_and_terms_are_completed(english):
    assert english.words("I met Becos today. Then Bec")[0] == "Becos"
    assert english.words("Light reaches the thylakoid. The thy")[0] == "thylakoid"


def test_a_capital_with_nothing_in_sight_before_it_does_not_speak_for_a_name(english):
    assert "Becos" not in english.words(UNSEEN + "Becos it rains. Bec", 50)


def test_a_new_word_is_a_next_word_only_once_it_is_on_two_lines(english):
    once = "It opens with Zorblax. "
    assert "Zorblax" not in english.words(once * 3 + "\nIt opens with ", 200)
    assert english.words(once + "It opens with Z")[0] == "Zorblax"
    assert "Zorblax" in english.words(f"{once}\n{once}\nIt opens with ", 200)


@pytest.mark.parametrize(
    ("text", "written", "meant"),
    [("I have never", "herd", "heard"), ("It is better", "then", "than"), ("We called the", "Pollice", "Police")],
)
def test_habit_does_not_lift_a_mistake_above_its_correction(english, learner, text, written, meant):
    earlier = f"{text} {written} today.\n" * 3
    for predictor, before in ((english, earlier), (learner(earlier), "")):
        assert predictor.words(f"{before}{text} {written}")[0] == meant
        assert sum(each.probability for each in predictor.suggest(f"{before}{text} {written}")) <= 1 + 1e-6
    assert predictor.words(f"{text} {written}")[1] == written


def test_a_word_that_suits_its_place_stays_first(learner):
    predictor = learner("We saw a herd of cows with Zorblax.")
    assert predictor.words("We saw a herd")[0] == "herd"
    assert predictor.words("with Zorblax")[0] == "Zorblax"


def test_an_approved_spelling_stays_first(learner):
    predictor = learner("It is late becos of you.")
    learner.store.approve("becos")
    assert predictor.words("It is late becos")[0] == "becos"


def test_a_blocked_word_is_not_moved_up(learner):
    predictor = learner("I have never herd of it.")
    learner.store.block("heard")
    assert "heard" not in predictor.words("I have never herd")


def test_one_models_users_share_an_index_that_goes_with_them(tmp_path):
    predictor = Predictor(model_from(tmp_path, "marble\ngarble\n" * 3))
    index = weakref.ref(similar_words(predictor.model))
    assert index() is similar_words(predictor.model)
    del predictor
    gc.collect()
    assert index() is None


def test_a_correction_that_the_paragraph_model_speaks_against_is_not_moved_up(english_model):
    class Paragraph:
        def blend(self, scores, before, context, *, wait, ahead):
            scores[english_model.vocabulary.id_of("herd")] *= 1000
            scores[english_model.vocabulary.id_of("heard")] /= 1000
            return True

    predictor = Predictor(english_model)
    predictor.use_layers(None, Paragraph())
    assert predictor.words("I have never herd")[0] == "herd"
