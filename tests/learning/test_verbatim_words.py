"""Added words that hold more than letters."""

import io
import json

import pytest

from keyboard_app.commands.serve import serve
from keyboard_app.errors import ForetypeError
from keyboard_app.learning.word_list import read_word_list
from keyboard_app.learning.writing_sample import study
from keyboard_app.profile.archive import export_profile, import_profile

WORDS = [
    *("C++", "C#", ".NET", "Node.js", "AT&T", "1000AA", "Jean-Luc", "@sam", "'90s", "R2D2"),
    *("Größe-42", "Ростов-на-Дону"),
    *("anna@example.com", "https://example.org/a?b=1&c=%20", "+44 20 7946 0958", "(555) 010-4477", "SW1A 1AA"),
    *("👍🏽", "👩‍🔬", "❤️", ":-)", "z" * 60),
]


@pytest.fixture
def rich(me):
    me.store.add(*WORDS)
    return me


def test_they_are_listed_exported_and_imported_whole(rich, start, tmp_path):
    assert rich.stored() == dict.fromkeys(WORDS, 0)
    rich.store.block("K&R")
    export_profile(rich.profile, tmp_path / "mine.foretype")
    import_profile(tmp_path / "other", tmp_path / "mine.foretype")
    other = start(tmp_path / "other")
    assert (other.stored(), other.stored("blocked")) == (rich.stored(), {"K&R": 0})
    assert other.predictor.completions("ask c+")[0] == ("C++", 2)


@pytest.mark.parametrize("before", ["", "Then ask ", "ask (", "STOP IT NOW "])
def test_they_are_offered_from_their_third_character_to_their_last(rich, before):
    for word in WORDS:
        for length in range(min(3, len(word)), len(word) + 1):
            text = before + word[:length]
            results = [text[: len(text) - size] + found for found, size in rich.predictor.completions(text)]
            assert before + word in results, text


def test_an_answer_of_words_still_replaces_only_the_unfinished_word(rich):
    for text, end in {
        "ask Jean-L": "Luc",
        "to anna@ex": "example.com",
        "in C+": "+",
        "ring +44 20 7": "7946 0958",
    }.items():
        assert rich.offered(text)[0] == rich.predictor.suggest(text)[0].word == end
        assert sum(each.probability for each in rich.predictor.suggest(text)) <= 1.001
    assert "Node.js" in rich.offered("I use nod") and "1000AA" in rich.offered("at 100")
    assert rich.offered("ask GRÖSSE-")[0] == "42" and "" not in rich.offered("in C++")


def test_serve_gives_them_whole_on_request(rich):
    answers = io.BytesIO()
    questions = b'{"text": "(at&", "k": 1, "whole": true}\n{"text": "(at&", "k": 1}\n{"text": "", "whole": 1}\n'
    serve(rich.predictor, rich.learn, io.BytesIO(questions), answers)
    whole, plain, refused = map(json.loads, answers.getvalue().splitlines())
    assert (whole, plain, list(refused)) == ([{"word": "AT&T", "replaces": 3}], ["T"], ["error"])


def test_they_are_not_offered_unbegun_or_inside_other_words(rich):
    for text in ("", "It is ", "It ended.", "example.ne", "music+", "they said'"):
        assert not {word for word, _ in rich.predictor.completions(text)} & set(WORDS)


def test_only_a_word_of_small_letters_and_hyphens_follows_the_sentence(me):
    me.store.add("zorb-kept", "zorb@example.com")
    assert {"Zorb-kept", "zorb@example.com"} <= set(me.offered("Zor"))
    assert me.predictor.completions("Zorb-")[0] == ("Zorb-kept", 5)


def test_what_begins_an_added_word(rich):
    rich.store.add("Quuxly", "O'Quux")
    rich.store.block("AT&T")
    assert all(map(rich.predictor.begins_added_word, ["node.", "NODE.JS", "Nod", ".n", "'9", "o'q", "+44 2"]))
    assert not any(map(rich.predictor.begins_added_word, ["", "node.x", "node.js.", "Quux", "node'", "AT&"]))


def test_each_use_counts_for_the_word_and_not_for_its_parts(rich):
    for word in WORDS:
        rich.learn(f"We like {word} a lot.")
    assert rich.stored() == dict.fromkeys(WORDS, 1) | dict.fromkeys(["We", "like", "a", "lot"], len(WORDS))
    rich.learn("We like “jean-luc's” (node.js), a lot.")
    assert (rich.stored()["Jean-Luc"], rich.stored()["Node.js"], len(rich.stored())) == (2, 2, len(WORDS) + 4)


def test_use_raises_them_and_they_have_a_context(me):
    me.store.add("Quux-Ann", "Quux-Bob")
    for word, verb in (("Quux-Ann", "sings"), ("Quux-Bob", "paints")):
        for _ in range(3):
            me.learn(f"My friend {word} {verb} well.")
        assert me.predictor.completions("Ask Quux-")[0].word == me.offered("My friend ")[0] == word
    assert me.offered("So Quux-Ann ")[0] == "sings"


def test_documents_count_them_whole(rich, english_model, tmp_path):
    (tmp_path / "letter.txt").write_text("We all like Jean-Luc and Node.js a lot.")
    study([tmp_path / "letter.txt"], None, english_model, rich.store, lambda _: None).keep()
    assert rich.stored()["Node.js"] == 1 and not {"Luc", "Jean"} & rich.stored().keys()


def test_nothing_like_them_is_learned_by_itself(rich):
    rich.learn(
        "We like bob@example.com and 020 7946 0000 and F# a lot.\nWe like C++-walrusberry and x.anna@example.com"
    )
    rich.learn("My password is AT&T")
    assert {word for word, count in rich.stored().items() if count} <= {"We", "like", "and", "a", "lot"}


def test_a_name_has_its_hyphenated_word_whole(me):
    me.store.add("Dr. Anne-Marie Quuxley")
    assert set(me.stored()) == {"Dr", "Anne-Marie", "Quuxley"}
    assert me.offered("Ask Anne-Marie ")[0] == "Quuxley"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("J.R.R. Quuxley", {"J.R.R.", "Quuxley"}),
        ("Quuxley, Zoe\u0308-Ann", {"Quuxley", "Zoë-Ann"}),
        ("Visual C++", {"Visual", "C++"}),
        ("Quux & Sons", {"Quux & Sons"}),
        ("221B  Baker Street", {"221B Baker Street"}),
    ],
)
def test_only_a_name_is_split_at_its_spaces(me, name, words):
    me.store.add(name)
    assert set(me.stored()) == words
    assert me.store.forget(name) == [] and not me.stored()


def test_forgetting_takes_the_word_and_leaves_its_parts(rich):
    rich.store.add("Node", "Luc")
    assert rich.store.forget(*(word.upper() for word in WORDS if "ß" not in word), "größe-42") == []
    rich.learn("We like Node.js a lot.")
    assert set(rich.stored()) == {"Node", "Luc", "We", "like", "a", "lot"} and not rich.files_with("anna@")
    assert rich.predictor.begun_words("C+") == []


def test_a_name_that_was_learned_in_parts_is_forgotten_in_parts(me):
    me.learn("we met Zorblax-Quuxly")
    assert me.store.forget("Zorblax-Quuxly") == [] and set(me.stored()) == {"we", "met"}


def test_blocking_hides_the_word_and_not_its_parts(me):
    me.store.add("C++")
    assert "known" in me.offered("a well-kno")
    for word in ("c++", "well-known"):
        me.store.block(word)
    assert "known" not in me.offered("a well-kno") and "known" in me.offered("it is kno")
    assert not me.predictor.begun_words("C+") and "C++" not in me.offered("in C", 50)
    me.learn("a well-known fact")
    for word in ("c++", "well-known"):
        me.store.unblock(word)
    assert me.predictor.begun_words("C+") == [("C++", 2)] and set(me.stored()) == {"C++", "a", "fact"}


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        *((word, "1 to 200") for word in ("", "  ", "a" * 201)),
        *((word, "control") for word in ("a\nb", "a\tb", "a\0", "\x1b[31m", "\udc80", "a\u202eb")),
        *((word, "by itself") for word in ("&", "<S>", "\u200b", "'")),
    ],
)
def test_what_cannot_be_a_word_is_refused_with_all_that_came_with_it(me, word, reason):
    with pytest.raises(ForetypeError, match=reason):
        me.store.add("Quuxly", word)
    assert not me.profile.exists()


def test_a_word_list_has_a_word_on_each_line(tmp_path):
    file = tmp_path / "list.txt"
    file.write_text("\r\n".join([*WORDS, "", " "]), "utf-8-sig", newline="")
    assert read_word_list(file) == WORDS
    file.write_text("C++\n\na\tb\n")
    with pytest.raises(ForetypeError, match="line 3"):
        read_word_list(file)
    with pytest.raises(ForetypeError, match="Cannot read"):
        read_word_list(tmp_path / "missing.txt")
