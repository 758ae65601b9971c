import threading
from itertools import product

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from keyboard_app.language.model_file import read_model
from keyboard_app.learning import lexicon
from keyboard_app.learning.counted_text import CountedText
from keyboard_app.resources import shipped_model
from tests.support.models import made_up_text, model_from


def test_an_empty_store_changes_no_answer_and_makes_no_file(me, english):
    for text in ("", "thank you very m", "I met Zorblax and Zor"):
        assert me.predictor.suggest(text) == english.suggest(text)
    me.learn("123 ... ")
    assert not me.profile.exists()


@pytest.mark.parametrize("text", ["I met Zorblax today.", "Zorblax came today."])
def test_a_new_name_is_offered_after_one_use(me, start, text):
    assert "Zorblax" not in me.offered("Ask zor")
    me.learn(text)
    assert me.offered("Ask zor")[0] == start().offered("Ask Zor")[0] == "Zorblax"


def test_a_new_word_is_guessed_unprompted_only_after_two_occasions(me, start):
    me.learn_passages([("I met Zorblax. I met Zorblax.", ""), ("I met Zorblax.", "")])
    me.learn("today", before="I met Zorblax ")
    for person in (me, start()):
        assert "Zorblax" not in person.offered("I met ", 1000) and person.offered("I met Z")[0] == "Zorblax"
    me.learn("We like Zorblax.")
    assert me.offered("I met ")[0] == start().offered("I met ")[0] == "Zorblax"


def test_a_word_added_by_hand_needs_no_second_occasion(me):
    me.learn("I met Zorblax.")
    me.store.add("Zorblax")
    assert me.offered("I met ")[0] == "Zorblax"


def test_each_file_is_one_occasion_for_as_long_as_it_is_kept(me):
    def learn(name):
        counted = CountedText()
        counted.add("I met Zorblax. I met Zorblax.")
        me.store.learn_sources({name: counted}, lambda *_: False)
        return "Zorblax" in me.offered("I met ")

    assert [learn(name) for name in ("a.txt", "a.txt", "b.txt", "b.txt")] == [False, False, True, True]
    me.store.remove_source("a.txt")
    assert "Zorblax" not in me.offered("I met ")


@pytest.mark.parametrize(
    "texts",
    [
        ["Tabel legs are long."],
        ["- Tabel legs", "1) Tabel tops", "## Tabel mats", "Yes. – Tabel cloths"],
        ["Tabel legs.", "Tabel tops.", "A tabel."],
        ["A tabel, a tabel and a Tabel."],
        ["A tabel.", "The tabel.", "My Tabel."],
    ],
)
def test_a_typo_does_not_escape_review_by_an_opening_or_stray_capital(me, texts):
    for text in texts:
        me.learn(text)
    assert [word.lower() for word in me.stored("review")] == ["tabel"]


def test_a_name_that_opens_a_sentence_or_signs_a_letter_is_offered(me):
    me.learn("Marisela came by. Becos of that I was late.\nBrannagh,\nNkechi")
    assert me.stored("review") == {"Becos": 1}
    for name in ("Marisela", "Brannagh", "Nkechi"):
        assert name in me.offered(f"Ask {name[:4]}")


@pytest.mark.parametrize("by_hand", [False, True])
def test_what_passed_for_a_name_is_judged_again_once_it_is_written_small(me, by_hand):
    me.learn("Marisela came by.")
    if by_hand:
        me.store.add("Marisela Lee")
    me.learn("It is a marisela, a marisela.")
    assert len(me.stored("review")) == (0 if by_hand else 1)


def test_a_capital_in_mid_sentence_takes_a_name_out_of_review(me):
    me.learn("Tabel came.")
    me.learn("I met Tabel.")
    assert me.stored("review") == {} and "Tabel" in me.offered("I met Tab")


def test_a_misspelt_german_noun_stays_in_review_for_all_its_capitals(start):
    me = start(model=read_model(shipped_model("de")))
    for _ in range(2):
        me.learn("Die Maschiene gehört Radomirek.")
    assert me.stored("review") == {"Maschiene": 2}


def test_a_slip_in_one_language_is_still_a_word_in_another(me, start):
    counted = CountedText()
    counted.add("nicht")
    me.store.learn([counted], is_typo=lambda *_: True)
    assert start(model=read_model(shipped_model("de"))).offered("Das ist ni")[0] == "nicht"


def test_a_word_is_written_as_it_was_in_mid_sentence(me):
    me.learn("Snarfblatt weather. It is snarfblatt, says zorBlax.\nTHIS IS SNARFBLATT AGAIN")
    assert me.offered("so snarfb")[0] == "snarfblatt"
    assert me.offered("ask zorb")[0] == "zorBlax"


def test_a_common_word_gets_the_capital_that_it_always_has_here(me):
    me.learn("I fed Biscuit. Then I walked Biscuit.")
    assert me.offered("Where is bisc")[0] == "Biscuit"


def test_sequences_are_learned_and_the_latest_leads(me):
    me.learn("Please bring the green trombone.")
    assert me.offered("Bring the green ")[0] == "trombone"
    me.learn(made_up_text(50))
    me.learn("Please bring the green bassoon.")
    offered = me.offered("Bring the green ")
    assert offered[0] == "bassoon" and "trombone" in offered


def test_the_context_leads_to_a_word_but_is_not_learned(me):
    me.learn("A purple day.")
    me.learn("trombone", before="Zorblax has a purple ")
    assert me.stored()["trombone"] == 1
    assert me.stored()["purple"] == 1 and not me.files_with("zorblax")
    assert me.offered("my purple ")[0] == "trombone"


def test_passages_are_stored_together_without_their_contexts(me):
    me.learn_passages([("a green trombone", "Zorblax has "), ("123", ""), ("a red bassoon", "and Quuxly has ")])
    assert me.stored() == {"a": 2, "green": 1, "trombone": 1, "red": 1, "bassoon": 1}
    assert not me.files_with("zorblax") and not me.files_with("quuxly")


@pytest.mark.parametrize(
    ("typo", "meant"), [("wiht", "with"), ("becuase", "because"), ("freind", "friend"), ("trombnoe", "trombone")]
)
def test_a_typo_waits_for_review_and_never_leads(me, typo, meant):
    for _ in range(6):
        me.learn(f"I went {typo} you.")
    assert me.stored("review") == {typo: 6}
    for length in range(len(typo)):
        assert typo not in me.offered(f"I went {typo} you. I went {typo[:length]}")
    assert meant in me.offered(f"I went {meant[:-2]}")
    me.store.approve(typo)
    assert typo in me.offered(f"I went {typo[:3]}")


def test_a_typo_that_a_built_model_knows_is_not_raised(start, tmp_path):
    verbs = map("".join, product("bdfgklmnprst", "aeiou", "bdfgklmnprst", "aeiou", "xz"))
    me = start(
        model=model_from(
            tmp_path, ("".join(f"{verb} with me\n" for verb in verbs) + "go wiht me\ngo with me\ngo with me\n") * 5
        )
    )
    for _ in range(6):
        me.learn("go wiht me")
    assert "wiht" in me.stored("review") and me.offered("go wi")[0] == "with"
    assert "wiht" not in me.offered("go wiht me go wi")


SECRETS = {
    "hunter2": "hunter",
    "Tr0ub4dor&3": "dor",
    "zebra_crossing!x": "zebra",
    "p@sswordle": "sswordle",
    "purple$monkey": "monkey",
    "purple.monkey": "monkey",
    "sk-live-abcdefgh": "abcdefgh",
    "xKqPzLmWaB": "xkqp",
    "4111 1111 1111 1111": "4111",
    "ABCD-EFGH-IJKL": "efgh",
    "https://example.org/reset?id=walrus": "walrus",
    "walrus@example.org": "walrus",
}


@pytest.mark.parametrize(("secret", "part"), SECRETS.items())
def test_no_part_of_a_secret_is_stored(me, secret, part):
    me.learn(f"Use {secret} tonight.")
    me.learn("tomorrow", before=f"Use {secret} for the shop ")
    assert {"tonight", "tomorrow"} <= me.stored().keys()
    assert not me.files_with(part)


@pytest.mark.parametrize(("before", "stored"), [("it is hunter2", {"tonight": 1}), ("my password is ", {})])
def test_a_secret_that_began_in_the_context_is_not_stored(me, before, stored):
    me.learn("walrus tonight", before=before)
    assert me.stored() == stored


def test_ordinary_punctuation_hides_no_word(me):
    me.learn("“Well-known,” (she's) said—twice… and/or iPhone! Angstschweiß?")
    assert len(me.stored()) == 9


def test_blocked_words_are_never_offered(me):
    me.learn("I met Zorblax in the park.")
    for word in ("zorblax", "The", "because", "dont"):
        me.store.block(word)
    me.learn("I met Zorblax in the park.")
    assert "Zorblax" not in me.offered("I met Zorblax. I met Zor", 50)
    assert "the" not in me.offered("in the park in ", 50)
    assert "because" not in me.offered("becuas", 50)
    assert "don't" in me.offered("I don")
    me.store.unblock("the")
    me.store.unblock("because")
    assert me.offered("in ")[0] == "the" and "because" not in me.stored()


def test_a_forgotten_word_leaves_the_disk_and_stays_gone(me, start):
    other = start()
    me.learn("I met Zorblax and Zorblax's dog.")
    for seed in range(20):
        me.learn(made_up_text(30, seed, 2000) + "Zorblax again.")
    (me.profile / "words.damaged-1.sqlite").write_text("Zorblax")
    assert "Zorblax" in other.offered("I met Zor")
    me.store.forget("ZORBLAX")
    assert not me.files_with("zorblax")
    me.learn("and his cat.", before="I met Zorblax ")
    me.store.close()
    for person in (other, start()):
        assert "Zorblax" not in person.offered("I met Zor", 50)
    assert not me.files_with("zorblax")


def test_a_new_word_does_not_inherit_from_a_forgotten_one(me):
    me.learn("a green Zorblax")
    me.store.forget("Zorblax")
    me.store.add("Quuxly")
    assert "Quuxly" not in me.offered("a green ")


@pytest.mark.parametrize(
    ("language", "text", "typed", "word"),
    [
        ("de", "Wir fahren nach Großkrötzenau.", "nach grosskro", "Großkrötzenau"),
        ("fr", "« Je vois Maëlwenn ! »", "Voici maelw", "Maëlwenn"),
        ("es", "¿Viene Iñakito?", "con inakit", "Iñakito"),
    ],
)
def test_one_store_serves_every_language(me, start, language, text, typed, word):
    other = start(model=read_model(shipped_model(language)))
    other.learn(text)
    assert other.offered(typed)[0] == me.offered(typed)[0] == word


def test_added_and_blocked_words_outlast_the_limit_on_memory(me, start, monkeypatch):
    monkeypatch.setattr(lexicon, "MOST_WORDS", 50)
    me.store.add("Zorblax")
    me.store.block("the")
    me.learn(made_up_text(1500))
    later = start()
    assert later.offered("zorb")[0] == "Zorblax" and "the" not in later.offered("in ")


def test_answers_while_another_thread_learns_end_as_a_fresh_start_would(me, start):
    lines = made_up_text(100).splitlines()
    thread = threading.Thread(target=lambda: [me.learn(line) for line in lines])
    thread.start()
    while thread.is_alive():
        assert me.offered(f"{lines[0]} ")
    fresh = start()
    assert [me.offered(line[:-3]) for line in lines] == [fresh.offered(line[:-3]) for line in lines]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=80)
@given(st.text(st.characters(exclude_categories=()) | st.sampled_from("ab İ'.\n")), st.text("ab 1.\n"))
def test_any_text_can_be_learned_and_no_digit_is_kept(me, text, before):
    me.learn(text, before)
    assert len(me.offered(f"{before} ")) == 5
    assert not any(character.isdecimal() for word in me.stored() for character in word)


@pytest.mark.parametrize("word", ["Bboama", "becos"])
def test_a_word_added_by_hand_stays_first_when_typed_in_full(me, word):
    me.store.add(word)
    assert me.offered(f"I asked {word}")[0] == word
