"""What is learned from another application's field."""

from dataclasses import replace

import pytest

from keyboard_app.desktop.protocol import Changed, Field, Focused, Heard, Kind, Lost, Read, Text
from keyboard_app.keys import BACKSPACE, DELETE, ENTER, LEFT, Chord
from tests.support.core import Application, on_disk, stored_words

CTRL = frozenset({"ctrl"})
OLD_TEXT = "".join(f"Someone else wrote line {number} of this, about Plinthor.\n" for number in range(200))


@pytest.fixture(autouse=True)
def quick_application(monkeypatch):
    monkeypatch.setattr("keyboard_app.app.field_editor._LAG_SECONDS", 0)


def test_only_what_was_typed_and_kept_is_learned(core):
    application = Application(core, before="Someone else wrote this. ")
    application.user_types("Hello Zorx", BACKSPACE, "ba, the hosp")
    application.accept("hospital")
    application.editor.undo_accept()
    application.user_types("ice is wonderf")
    assert stored_words(core) == set()
    assert application.leave() == {"hello", "zorba", "the", "hospice", "is"}


def test_the_last_word_is_learned_on_clicking_away(core):
    application = Application(core)
    application.user_types("I will ask Radomirek")
    application.click_at(0)
    assert application.leave() == {"i", "will", "ask", "radomirek"}


def test_a_word_mended_later_is_learned_as_it_ends_up(core):
    application = Application(core, before=OLD_TEXT)
    application.user_types("We met Zorbna and Quorbiin today.")
    application.click_at(len(OLD_TEXT) + 11)
    application.user_types("i")
    application.click_at(len(OLD_TEXT) + 25)
    application.user_types(DELETE)
    assert application.leave() == {"we", "met", "zorbina", "and", "quorbin", "today"}


def test_letters_added_to_someone_elses_word_are_no_word(core):
    application = Application(core, before="We met Plinthor")
    application.user_types("ina there. ", LEFT)
    assert application.leave() == {"there"}


@pytest.mark.parametrize("start", ["", OLD_TEXT])
def test_text_that_was_undone_or_pasted_is_not_learned(core, start):
    application = Application(core, before=start)
    application.user_types("Keep this. Drop that.", Chord("z", CTRL))
    application.becomes(f"{start}Keep this. ")
    application.user_types(Chord("v", CTRL))
    application.becomes(f"{start}Keep this. Pasted words ")
    application.user_types("too.")
    assert application.leave() == {"keep", "this", "too"}


def test_a_selection_is_learned_unless_it_is_typed_over(core):
    application = Application(core)
    application.user_types("We met Zorbina there. ")
    application.click_at(0, 22)
    application.user_types("Ask about Quorbin. ")
    application.click_at(0, 19)
    application.user_types(Chord("c", CTRL))
    assert application.leave() == {"ask", "about", "quorbin"}


def test_typing_at_both_ends_of_a_long_text_is_learned(core):
    application = Application(core, before=OLD_TEXT)
    application.user_types("We met Zorbina. ")
    application.click_at(0)
    application.user_types("Dear Quorbin,", ENTER)
    assert application.leave() == {"we", "met", "zorbina", "dear", "quorbin"}


def test_a_long_message_is_learned_as_it_goes_and_only_once(core):
    application = Application(core)
    application.user_types("We met Zorbina there. " + "It rained all day. " * 100)
    assert "zorbina" in stored_words(core)
    application.leave()
    assert [word.count for word in core.words.store.words("rained")] == [100]


@pytest.mark.parametrize("how", ["enter", "button", "typing on"])
def test_a_sent_message_is_learned_though_its_field_is_emptied(core, how):
    application = Application(core)
    application.user_types("See you Zorba")
    if how == "button":
        application.click_at(0)
    else:
        application.user_types(ENTER)
    if how == "typing on":
        application.tell(Heard("Q"))
    application.becomes("Q" if how == "typing on" else "")
    assert stored_words(core) == {"see", "you", "zorba"}
    application.user_types("uorbin is here." if how == "typing on" else "Quorbin is here.")
    assert application.leave() == {"see", "you", "zorba", "quorbin", "is", "here"}


def test_a_capital_from_the_application_changes_no_word_but_its_correction_does(core):
    application = Application(core)
    application.user_types("my cat teh ")
    application.becomes("My cat the ")
    application.user_types("sat.")
    assert application.leave() == {"my", "cat", "sat"}


@pytest.mark.parametrize("how", ["password", "private", "off", "unknown", "off the record", "ours", "marked"])
def test_learning_needs_a_safe_field_or_a_marked_application(core, how):
    kind = {"password": Kind.PASSWORD, "unknown": Kind.UNKNOWN, "marked": Kind.UNKNOWN}.get(how, Kind.SAFE)
    name = "foretype" if how == "ours" else "chat"
    core.settings.change(safe_in=() if how == "unknown" else ("Chat",), private=how == "private", learning=how != "off")
    application = Application(core, kind, application=name, off_record=how == "off the record")
    application.editor.type("Hello there ")
    application.editor.type(ENTER)
    application.settle()
    core.settings.change(private=False, learning=True)
    assert application.leave() == ({"hello", "there"} if how == "marked" else set())


def test_a_word_begun_or_ended_in_private_is_neither_learned_nor_offered(core, profile):
    application = Application(core)
    application.user_types("It opens with Wom")
    core.settings.change(private=True)
    application.user_types("bleton Quillf")
    core.settings.change(private=False)
    application.user_types("eather and Womb")
    assert "Wombleton" not in application.words
    application.user_types(*[BACKSPACE] * 4, "more.")
    assert application.leave() == {"it", "opens", "with", "and", "more"}


def test_private_text_is_neither_spoken_nor_offered_on_coming_back_to_its_field(core, monkeypatch):
    application, said = Application(core, identity="7"), []
    monkeypatch.setattr(core.speech, "say", said.append)
    core.settings.change(private=True)
    application.user_types("Wombleton ")
    core.settings.change(private=False)
    field = application.field
    application.leave()
    application.focus(field, "Wombleton ")
    application.user_types("and Womb")
    application.editor.speak_or_stop()
    assert said == ["and Womb"] and "Wombleton" not in application.words


@pytest.mark.parametrize("after", ["", OLD_TEXT])
def test_typing_survives_a_long_paste_and_the_closing_of_its_tab(core, after):
    application = Application(core)
    application.focus(Field(Kind.SAFE, identity="next"), "", after)
    application.user_types("We met Zorbina. ", Chord("v", CTRL))
    application.becomes("We met Zorbina. " + "Pasted words go on and on. " * 200, after)
    application.user_types("Ask Quorbin. ", Chord("w", CTRL))
    assert application.leave() == {"we", "met", "zorbina", "ask", "quorbin"}


def test_a_password_that_is_shown_stays_a_password(core):
    application = Application(core, Kind.PASSWORD, identity="7")
    application.focus(replace(application.field, kind=Kind.SAFE))
    application.user_types("purple walrus bicycle ")
    assert application.words == () and application.leave() == set()


@pytest.mark.parametrize("change", [{"kind": Kind.PASSWORD}, {"off_record": True}])
def test_a_field_found_out_late_takes_its_text_with_it(core, change):
    application = Application(core, identity="7")
    application.user_types("purple walrus bicycle ")
    application.focus(replace(application.field, **change))
    assert application.leave() == set()


@pytest.mark.parametrize("secret", [{"kind": Kind.PASSWORD}, {"kind": Kind.SAFE, "off_record": True}])
@pytest.mark.parametrize("moves_on", ["\t", ENTER, ""])
def test_keys_that_overtake_the_news_of_a_secret_field_are_not_learned(core, moves_on, secret):
    application = Application(core, multi_line=False)
    application.user_types("my own name ", moves_on)
    for key in "purple walrus ":
        application.tell(Heard(key))
    application.focus(Field(identity="next", **secret))
    assert stored_words(core) == {"my", "own", "name"}


@pytest.mark.parametrize(
    ("text", "multi_line", "learned"),
    [
        ("custardbadgerking", True, set()),
        ("Zorbina Quorbin", True, set()),
        ("purple walrusberry", False, set()),
        ("Thanks Zorbina", False, {"thanks", "zorbina"}),
    ],
)
def test_a_whole_text_of_unknown_words_may_be_a_password(core, text, multi_line, learned):
    application = Application(core, multi_line=multi_line)
    application.user_types(text)
    assert application.leave() == learned


@pytest.mark.parametrize(("before", "after"), [("My password is ", ""), ("", " is my password"), ("Password:\n", "")])
def test_a_label_that_was_not_typed_still_marks_a_secret(core, before, after):
    application = Application(core)
    application.focus(Field(Kind.SAFE, identity="next"), before, after)
    application.user_types("purple walrus bicycle")
    assert application.leave() == set()


def test_a_label_reaches_into_the_next_paragraph_where_each_is_a_field(core):
    application = Application(core, identity="first")
    application.user_types("Seed phrase:", ENTER)
    application.focus(Field(Kind.SAFE, identity="second"))
    application.user_types("1. abandon the walrus", ENTER)
    assert application.leave() == set()


def test_a_snippet_is_not_learned(core):
    core.words.store.set_snippet("door", "purple walrus bicycle")
    application = Application(core)
    application.user_types("Try door")
    application.accept("purple walrus bicycle")
    application.user_types("now.")
    assert application.leave() == {"try", "now"}


def test_a_word_forgotten_before_it_is_learned_stays_forgotten(core, profile):
    application = Application(core)
    application.user_types("We met Zorbina there. ")
    core.words.forget(["Zorbina"])
    assert application.leave() == {"we", "met", "there"} and b"zorbina" not in on_disk(profile)


def test_the_tail_of_a_word_begun_before_we_listened_is_no_word(core):
    application = Application(core)
    application.before = "we met Zorb"
    application.tell(Lost())
    application.user_types("ina and left. ")
    assert application.leave() == {"and", "left"}


def test_a_message_is_learned_though_every_reading_of_it_came_late(core):
    application = Application(core)
    for key in (Chord("a", CTRL), BACKSPACE, *"we met Zorbina and left. "):
        application.tell(Heard(key))
    application.tell(Read(0, Text("we met Zorbina and le", "")))
    application.tell(Focused(Field(Kind.SAFE, "other")))
    assert stored_words(core) == {"we", "met", "zorbina", "and"}


def test_a_name_is_learned_though_a_reading_showed_it_before_its_keys_were_heard(core):
    application = Application(core)
    application.user_types("we met Zor")
    application.becomes("we met Zorbina and left. ")
    for key in "bina and left. ":
        application.tell(Heard(key))
    application.tell(Changed())
    application.settle()
    assert application.leave() == {"we", "met", "zorbina", "and", "left"}


def test_a_name_is_learned_whole_though_a_slow_application_shows_half_of_it_after_a_click(core, monkeypatch):
    monkeypatch.setattr("keyboard_app.app.field_editor._LAG_SECONDS", 60)
    application = Application(core)
    application.user_types("Ask about Zel")
    application.slow = True
    application.user_types("trapp")
    application.click_at(len(application.before))
    assert application.leave() == {"ask", "about", "zeltrapp"}
