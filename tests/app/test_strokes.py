"""Edits in fields that complete what is typed, or that refuse some keys."""

import pytest

from keyboard_app.desktop.late_edits import Moves
from keyboard_app.desktop.protocol import Changed, Heard, Kind
from keyboard_app.editing.buffer import Edit
from keyboard_app.editing.strokes import strokes_for, strokes_unseen
from keyboard_app.keys import ENTER, Chord
from tests.support.core import Application, each_key


def after_keys(application, strokes, accepts=lambda text: True):
    for key in each_key(strokes):
        if not isinstance(key, str) or accepts(application.before + key + application.after):
            application.receive([key])
    return application.before + application.selection + application.after


@pytest.mark.parametrize("in_browser", [False, True])
@pytest.mark.parametrize("after", ["", " now"])
@pytest.mark.parametrize(
    ("typed", "edit", "wanted"),
    [
        ("lond", Edit(4, "Lond"), "Lond"),
        ("teh", Edit(2, "he"), "the"),
        ("in lond", Edit(4, "Lond"), "in Lond"),
        ("so i", Edit(1, "I"), "so I"),
        ("l'ete", Edit(3, "été"), "l'été"),
        ("yes ", Edit(1, "."), "yes."),
        ("12 34", Edit(2), "12 "),
        ("1234", Edit(1, "5"), "1235"),
    ],
)
def test_an_unread_field_that_is_full_or_refuses_letters_loses_nothing(core, typed, edit, wanted, after, in_browser):
    for accepts in (lambda text: len(text) <= len(typed + after), lambda text: "q" not in text, lambda text: True):
        application = Application(core, Kind.UNKNOWN, typed)
        application.after = after
        assert after_keys(application, strokes_unseen(edit, typed, in_browser, True), accepts) == wanted + after


@pytest.mark.parametrize(
    ("name", "old", "keys"),
    [("editor", "Flat 2, ", ["lond"]), ("editor", "x", ["lond"]), ("chromium", "", ["Flat 2", ENTER, "lond"])],
)
def test_an_unread_field_that_refuses_letters_keeps_the_text_before_the_word(core, name, old, keys):
    application = Application(core, Kind.UNKNOWN, old, application=name)
    application.user_types(Chord("tab"))
    application.click_at(len(old))
    application.user_types(*keys)
    wanted, application.slow = application.before.removesuffix("lond") + "London ", True
    application.accept("London")
    strokes, application.slow = list(application.waiting), False
    application.waiting.clear()
    assert after_keys(application, strokes, lambda text: "q" not in text) == wanted


@pytest.mark.parametrize(("kind", "is_read"), [(Kind.SAFE, True), (Kind.SAFE, False), (Kind.UNKNOWN, False)])
@pytest.mark.parametrize("earlier", ["", "map of "])
def test_a_selected_completion_goes_whether_or_not_it_has_been_seen(core, kind, is_read, earlier):
    application = Application(core, kind, application="chromium", multi_line=False)
    application.user_types(earlier + "lond")
    application.selection = "onbridge.example"
    if is_read:
        application.tell(Changed())
        application.settle()
    application.accept("London")
    assert application.before + application.selection == earlier + "London "


def test_text_after_the_caret_is_not_taken_for_a_completion(core):
    application = Application(core, multi_line=False)
    application.becomes("in lond", ", today")
    application.accept("London")
    assert application.after == ", today"


def test_a_late_edit_clears_the_completion_before_it_takes_letters_back(core):
    application, moves = Application(core, before="london .c"), Moves()
    application.selection = "om"
    moves.add(Heard("c"))
    assert after_keys(application, moves.brought_up_to_date(strokes_for(Edit(2, "."), True), 0)) == "london.c"
