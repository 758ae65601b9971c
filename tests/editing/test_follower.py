"""The follower against a simulated application, which may be slow, unreadable or full of its own ideas."""

from collections import deque

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app.desktop.protocol import Changed, Field, Focused, Heard, Kind, Lost, Read, Text
from keyboard_app.editing.consent import Consent
from keyboard_app.editing.events import Accept
from keyboard_app.editing.follower import Follower
from keyboard_app.editing.session import Case, Session
from keyboard_app.keys import BACKSPACE, DELETE, ENTER, LEFT, Chord


class Application:
    def __init__(self, predictor, kind=Kind.SAFE, before="", **field):
        self.before, self.after, self.kind = before, "", kind
        self.sent, self.waiting, self.slow, self.due = [], deque(), False, False
        self.follower = Follower(Session(predictor), self, lambda _: setattr(self, "due", True), lambda: None)
        self.learned = []
        self.follower.learn = lambda text, _before: self.learned.append(text)
        self.follower.want(True)
        self.follower.handle(Focused(Field(kind, **field)))
        self.settle()

    @property
    def words(self):
        return self.follower.offer.words

    def send(self, strokes):
        self.sent += strokes
        self.receive(strokes)

    def correct(self, strokes, _moves_seen):
        self.send(strokes)

    def read(self, serial):
        self.follower.handle(Read(serial, Text(self.before, self.after) if self.kind is Kind.SAFE else None))

    def receive(self, strokes):
        self.waiting += (key for stroke in strokes for key in ([stroke] if isinstance(stroke, Chord) else stroke))
        self.work(0 if self.slow else len(self.waiting))

    def work(self, keys):
        for _ in range(min(keys, len(self.waiting))):
            key = self.waiting.popleft()
            if key in (BACKSPACE, LEFT):
                self.before, self.after = self.before[:-1], self.before[-1:] * (key == LEFT) + self.after
            elif key == DELETE:
                self.after = self.after[1:]
            elif key == ENTER or isinstance(key, str):
                self.before += "\n" if key == ENTER else key

    def settle(self, reads=5):
        for _ in range(reads):
            if self.due:
                self.due = False
                self.follower.ask()

    def user_types(self, *strokes):
        for key in (key for stroke in strokes for key in ([stroke] if isinstance(stroke, Chord) else stroke)):
            self.receive([key])
            self.follower.handle(Heard(key))
            self.settle()

    def becomes(self, before):
        self.before = before
        self.follower.handle(Changed())
        self.settle()

    def leave(self):
        self.follower.handle(Focused(Field(Kind.SAFE, "other")))
        return self.learned

    def accept(self, word):
        self.follower.accept(Accept(self.follower.offer, self.words.index(word)))
        self.settle()


def test_unknown_context_is_not_a_sentence_start(english):
    unknown, empty = Application(english, Kind.UNKNOWN), Application(english)
    assert all(map(str.islower, unknown.words)) and not unknown.follower.wants_capital
    assert "The" in empty.words and empty.follower.wants_capital
    assert not Application(english, multi_line=False).follower.wants_capital


def test_only_the_missing_letters_are_sent_and_they_enter_the_context_once(english):
    application = Application(english, Kind.UNKNOWN)
    application.user_types("the hosp")
    application.accept("hospital")
    assert application.sent == ["ital "]
    assert application.follower.session.buffer.before == "the hospital "


def test_a_habitual_space_and_punctuation_are_mended_after_the_fact(english):
    application = Application(english)
    application.user_types("the hosp")
    application.accept("hospital")
    application.user_types(", and")
    assert application.before == "the hospital, and"


def test_text_that_was_not_seen_is_never_deleted_by_count(english):
    application = Application(english, Kind.UNKNOWN, before="unseen")
    application.user_types("ly")
    application.follower.delete_word()
    application.follower.undo_accept()
    assert [str(stroke) for stroke in application.sent] in (["ctrl+backspace"], ["alt+backspace"])


def test_undo_accept_does_nothing_after_the_caret_has_moved(english):
    application = Application(english)
    application.user_types("hosp")
    application.accept("hospital")
    application.follower.handle(Lost())
    application.settle()
    application.follower.undo_accept()
    assert application.before == "hospital "


def test_the_applications_own_correction_is_taken_over(english):
    application = Application(english)
    application.user_types("thnak you very ")
    application.becomes("Thank you very ")
    assert application.follower.session.buffer.before == "Thank you very "


def test_a_paragraph_that_becomes_a_new_field_keeps_its_word(english):
    application = Application(english)
    application.user_types("the hosp")
    application.follower.handle(Focused(Field(Kind.SAFE, identity="next page")))
    assert application.words[0] == "hospital"
    application.follower.handle(Focused(Field(Kind.PASSWORD, identity="password")))
    assert application.words == ()


def test_a_paragraph_that_runs_onto_a_new_page_keeps_its_context_and_its_automatic_space(english):
    application = Application(english)
    application.user_types("the hosp")
    application.accept("hospital")
    application.follower.handle(Focused(Field(Kind.SAFE, identity="next page")))
    application.becomes("hospital ")
    application.user_types(",")
    assert (application.before, application.follower.session.buffer.before) == ("hospital, ", "the hospital, ")


def test_a_reading_that_is_ahead_of_the_keys_does_not_double_a_letter(english):
    application = Application(english, before="hos")
    application.receive("p")
    application.follower.ask()
    application.follower.handle(Heard("p"))
    assert application.follower.session.buffer.before == "hosp"


@pytest.mark.parametrize("how", ["password", "private", "unwanted"])
def test_nothing_is_kept_or_offered(english, how):
    application = Application(english, Kind.PASSWORD if how == "password" else Kind.SAFE, before="old ")
    application.follower.private = how == "private"
    application.follower.want(how != "unwanted")
    for character in "zebra":
        application.follower.type(character)
        application.settle()
    assert application.before == "old zebra" and application.words == ()
    assert application.follower.session.buffer.before == ""


def test_an_unknown_field_never_offers_its_own_words_and_forgets_each_line(english):
    for kind in (Kind.SAFE, Kind.UNKNOWN):
        application = Application(english, kind)
        application.user_types("my Zqxjkvw and Zq")
        assert ("Zqxjkvw" in application.words) == (kind is Kind.SAFE)
    application.user_types(ENTER)
    assert application.follower.session.buffer.before == "\n"


def test_shift_changes_the_suggestions_case(english):
    application = Application(english, before="thank you very ")
    for case, word in ((Case.CAPITAL, "Much"), (Case.UPPER, "MUCH"), (Case.NATURAL, "much")):
        application.follower.session.case = case
        application.follower.refresh()
        assert application.words[0] == word


def test_passed_words_make_room_until_backspace(english):
    application = Application(english, before="I think ")
    application.follower.session.skips_passed_words = True
    application.user_types("t")
    first = application.words
    application.user_types("h")
    assert len(application.words) == 5 and not set(first) & set(application.words)
    application.user_types("e", BACKSPACE)
    assert "that" in application.words


@given(st.lists(st.sampled_from([*"the ,.I", BACKSPACE, 0, 1, "undo", "word", "work", "read"]), max_size=40))
def test_a_slow_application_ends_with_the_same_text_as_a_quick_one(english, actions):
    quick, slow = Application(english, before="So "), Application(english, before="So ")
    slow.slow = True
    for action in actions:
        for application in (quick, slow):
            follower = application.follower
            if isinstance(action, int):
                follower.accept(Accept(follower.offer, action))
            elif action == "undo":
                follower.undo_accept()
            elif action == "word":
                follower.delete_word()
            elif action in ("work", "read"):
                application.work(1) if action == "work" else application.settle(3)
            else:
                follower.type(action)
    slow.work(10_000)
    assert slow.before == quick.before == quick.follower.session.buffer.before


def test_consent_for_safe_fields_does_not_reach_unknown_ones():
    consent = Consent()
    safe, unknown = Field(Kind.SAFE, "browser", 1), Field(Kind.UNKNOWN, "browser", 1)
    consent.toggle(safe)
    assert consent.allows(Field(Kind.SAFE, "browser", 2)) and not consent.allows(unknown)
    consent.toggle(unknown)
    assert consent.allows(unknown) and not consent.allows(Field(Kind.UNKNOWN, "browser", 2))
    assert not consent.allows(Field(Kind.PASSWORD, "browser", 1))
    consent.toggle(safe)
    assert not consent.allows(safe) and not consent.allows(unknown)


def test_only_what_was_typed_and_kept_is_learned(english):
    application = Application(english, before="Someone else wrote this. ")
    application.user_types("Hello Zorx", BACKSPACE, "ba, the hosp")
    application.accept("hospital")
    application.follower.undo_accept()
    application.settle()
    application.user_types("ice is ne")
    assert application.learned == []
    assert application.leave() == ["Hello Zorba, the hospice is "]


def test_text_that_was_undone_is_not_learned(english):
    application = Application(english)
    application.user_types("Keep this. Drop that.", Chord("z", frozenset({"ctrl"})))
    application.becomes("Keep this. ")
    assert application.leave() == ["Keep this."]


def test_a_sent_message_is_learned_though_its_field_is_emptied(english, monkeypatch):
    monkeypatch.setattr("keyboard_app.editing.follower._LAG_SECONDS", 0)
    application = Application(english)
    application.user_types("See you Zorba", ENTER)
    application.becomes("")
    assert application.learned == ["See you Zorba\n"]


def test_an_applications_correction_is_what_is_learned(english):
    application = Application(english)
    application.user_types("teh cat ")
    application.becomes("The cat ")
    application.user_types("sat.")
    assert application.leave() == ["The cat sat."]


@pytest.mark.parametrize("how", ["password", "private", "unknown", "marked"])
def test_learning_needs_a_safe_field_or_a_marked_application(english, how):
    kind = {"password": Kind.PASSWORD, "private": Kind.SAFE}.get(how, Kind.UNKNOWN)
    application = Application(english, kind, application="chat")
    application.follower.trust(() if how == "unknown" else ("Chat",))
    application.follower.private = how == "private"
    application.follower.type("Hello ")
    application.follower.type(ENTER)
    assert application.leave() == ["Hello \n"] * (how == "marked")


def test_a_snippet_replaces_its_short_form_and_can_be_undone(english):
    application = Application(english, before="Send it to ")
    application.follower.session.snippets = lambda: {";addr": "1 Mill Lane\nLeeds"}
    application.user_types(";Addr")
    application.accept("1 Mill Lane\nLeeds")
    assert application.before == "Send it to 1 Mill Lane\nLeeds "
    application.follower.undo_accept()
    assert application.before == "Send it to ;Addr"


def test_words_that_are_near_certain_share_the_last_slot(english):
    application = Application(english, before="as soo")
    application.follower.session.offers_phrases = True
    application.follower.refresh()
    assert application.words[0] == "soon" and application.words[4].startswith("soon as")
    application.accept(phrase := application.words[4])
    assert application.before == f"as {phrase} "
