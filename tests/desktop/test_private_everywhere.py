"""Private, turned on at the on-screen keyboard, holds in the compose box and in a writing window of another process."""

from keyboard_app.learning.store import Store
from keyboard_app.profile.drafts import draft_paths, read_draft
from keyboard_app.profile.settings import SettingsFile
from tests.support.applications import qt_form
from tests.support.commands import program
from tests.support.core import on_disk


def learned(profile):
    store = Store(profile)
    try:
        return {word.text.lower() for word in store.words()}
    finally:
        store.close()


def test_in_the_writing_window(desktop, start, profile, tmp_path):
    keyboard, window = start("keyboard"), start("write", tmp_path / "letter.txt")
    desktop.wait_for(lambda: desktop.focused_pid() == window.process.pid)

    def write(text, private):
        if SettingsFile(profile).load()[0].private != private:
            keyboard.click("private mode")
        desktop.wait_for(lambda: bool(window.words()) != private)
        desktop.settle()
        desktop.hands.type(text)
        desktop.wait_for(lambda: window.text_of("your text").endswith(text))

    write("We met Zorbina in ", private=False)
    write("Wombleton ", private=True)
    write("today.", private=False)
    desktop.wait_for(lambda: [read_draft(path).text for path in draft_paths(profile)] == ["We met Zorbina in today."])
    desktop.hands.press("ctrl", "s")
    desktop.wait_for(lambda: learned(profile) == {"we", "met", "zorbina", "in", "today"} and not draft_paths(profile))
    assert (tmp_path / "letter.txt").read_text() == "We met Zorbina in Wombleton today."
    assert b"wombleton" not in on_disk(profile)


def test_in_the_compose_box(desktop, start, profile):
    application, foretype = qt_form(desktop), start("keyboard")

    def compose(text):
        desktop.start(program("foretype"), "toggle", "compose").wait(60)
        desktop.wait_for(lambda: desktop.focused_pid() == foretype.process.pid and foretype.says("your text"))
        desktop.wait_for(lambda: foretype.text_of("your text") == "")
        desktop.settle()
        desktop.hands.type(f"{text}\n")
        desktop.wait_for(lambda: application.text().endswith(text))
        desktop.settle()

    foretype.click("private mode")
    compose("We went to Wombleton. ")
    foretype.click("private mode")
    compose("I met Zorbina.")
    desktop.wait_for(lambda: learned(profile) == {"i", "met", "zorbina"})
    assert b"wombleton" not in on_disk(profile)
