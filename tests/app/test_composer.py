"""The compose box's text stays until it has arrived."""

import pytest

from keyboard_app.app.composer import Composer
from keyboard_app.desktop.protocol import Abilities, Changed, Delivered, Kind, Problem, Ready
from tests.support.core import Application, stored_words

TEXT = "We met Zorbina there"


def send(core, kind=Kind.SAFE, text=TEXT, **field):
    application, reasons = Application(core, kind, followed=False, **field), []
    composer = Composer(core, application.others)
    composer.returned.connect(reasons.append)
    composer.open()
    for key in text:
        composer.editor.type(key)
    composer.send()
    core.loop.run(200)
    assert application.delivering == [text]
    return application, composer.editor, reasons


@pytest.mark.parametrize("how", ["safe", "private", "unknown", "off the record"])
def test_text_that_has_arrived_leaves_the_box_and_follows_the_fields_rules(core, how):
    core.settings.change(private=how == "private")
    kind = Kind.UNKNOWN if how == "unknown" else Kind.SAFE
    application, editor, reasons = send(core, kind, off_record=how == "off the record")
    application.receive([TEXT])
    application.tell(Delivered())
    core.loop.run(10_000)
    assert (editor.text.text(), reasons) == ("", [])
    assert stored_words(core) == ({"we", "met", "zorbina", "there"} if how == "safe" else set())
    editor.undo()
    assert editor.text.text() == (TEXT if how in ("private", "unknown") else "")


def test_a_slow_application_is_waited_for_while_it_takes_keys(core):
    application, editor, reasons = send(core)
    application.tell(Delivered())
    for key in TEXT:
        core.loop.run(1000)
        application.receive([key])
        application.tell(Changed())
    core.loop.run(1000)
    assert (editor.text.text(), reasons) == ("", [])


def test_a_window_that_never_stops_changing_does_not_keep_the_text_for_ever(core):
    application, editor, reasons = send(core)
    application.tell(Delivered())
    for _ in range(60):
        core.loop.run(1000)
        application.tell(Changed())
    assert editor.text.text() == TEXT and len(reasons) == 1


def test_a_secret_that_the_last_message_announced_is_not_learned(core):
    for text in ("The wifi password is:", "purple walrusberry bicycle"):
        application, editor, _ = send(core, text=text)
        application.receive([text])
        application.tell(Delivered())
        application.settle()
        assert editor.text.text() == ""
    assert stored_words(core) == set()


@pytest.mark.parametrize(
    ("arrived", "event"),
    [
        ("", Problem("Foretype cannot type here.")),
        ("We m", Ready(Abilities("a new worker"))),
        ("", None),
        ("", Delivered()),
        ("We met Zor", Delivered()),
    ],
)
def test_text_that_has_not_arrived_stays(core, arrived, event):
    application, editor, reasons = send(core)
    application.receive([arrived])
    if event:
        application.tell(event)
    core.loop.run(10_000)
    assert editor.text.text() == TEXT and len(reasons) == 1 and "still here" in reasons[0]
    assert stored_words(core) == set()


@pytest.mark.parametrize(("kind", "arrived"), [(Kind.UNKNOWN, ""), (Kind.SAFE, "We met Zor")])
def test_text_stays_when_the_field_is_read_only_or_full(core, kind, arrived):
    application, editor, reasons = send(core, kind, f"{TEXT}\n", read_only=kind is Kind.UNKNOWN)
    application.receive([arrived])
    application.tell(Delivered())
    core.loop.run(10_000)
    assert editor.text.text() == f"{TEXT}\n" and reasons


def test_a_message_that_enter_has_sent_has_arrived(core):
    application, editor, reasons = send(core, text=f"{TEXT}\n")
    application.tell(Delivered())
    core.loop.run(10_000)
    assert (editor.text.text(), reasons) == ("", [])


@pytest.mark.parametrize("name", ["editor", "foretype"])
def test_private_text_does_not_become_ordinary_where_it_arrives(core, name):
    application = Application(core, application=name)
    composer = Composer(core, application.others)
    composer.open()
    core.settings.change(private=True)
    composer.editor.type("We hid it in Wombleton ")
    core.settings.change(private=False)
    composer.send()
    core.loop.run(200)
    assert bool(application.delivering) == (name == "editor")
    application.receive(application.delivering)
    application.tell(Delivered())
    application.settle()
    application.user_types("Womb")
    assert "Wombleton" not in application.words
