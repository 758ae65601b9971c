"""Shown passwords, private windows and rich-text editors, in real browsers."""

from contextlib import closing

import pytest

from keyboard_app.desktop.protocol import READ_BEFORE, Kind, Text
from keyboard_app.learning.store import Store
from tests.support.applications import Page, chromium, firefox

PRIVATE_OPTIONS = {chromium: "--incognito", firefox: "--private-window"}
BLANK = 870, 365
ALWAYS = {"always_in": ["chromium", "firefox", "firefox-esr"]}
browsers = pytest.mark.parametrize("browser", [chromium, pytest.param(firefox, marks=pytest.mark.firefox)])


def enter(page, line, name):
    """Clicks a field, and gives what the worker makes of it."""
    before = line.field.identity
    page.click(name)
    page.application.expect(name, "focus")
    page.desktop.wait_for(lambda: line.field.identity not in ("", before) and line.field.kind is not Kind.UNKNOWN)
    page.desktop.settle()  # Foretype's own worker has then judged it too.
    return line.field


def expect_text(line, text):
    try:
        line.desktop.wait_for(lambda: line.read().text == text)
    finally:
        assert line.read().text == text


@browsers
def test_what_the_worker_says_of_each_field(desktop, line, browser):
    page, hands = Page(desktop, browser), desktop.hands
    desktop.wait_for(lambda: line.field.identity and not line.field.off_record)  # The page itself has the focus.
    desktop.settle(0.4)  # A browser tells of a new page in batches, and its passwords are noted after that.
    for button in ("eye", "swap", "show"):
        page.click(button)
    chat = enter(page, line, "chat")
    assert (chat.kind, chat.off_record) == (Kind.SAFE, False)
    for name in ("first", "second", "third", "fourth", "fifth", "seventh"):
        assert enter(page, line, name).kind is Kind.PASSWORD, name
    assert enter(page, line, "sixth").off_record
    enter(page, line, "styled")
    hands.type("abc")
    desktop.wait_for(lambda: line.read() and line.field.kind is Kind.PASSWORD)

    for name in ("plain", "paragraphs"):
        editor = enter(page, line, name)
        assert (editor.kind, editor.off_record) == (Kind.SAFE, False)
        expect_text(line, Text("", ""))
        hands.type("One\n\n")
        expect_text(line, Text("One\n\n", ""))
        hands.type("two")
        hands.press("ctrl", "Home")
        hands.press("End")
        expect_text(line, Text("One", "\n\ntwo"))
        assert line.field == editor

    enter(page, line, "mixed")
    hands.press("ctrl", "End")
    expect_text(line, Text("Top\na bold word 😀 link\n\none\ntwo\nend", ""))
    hands.press("ctrl", "Home")
    hands.press("Right")
    for _ in range(5):
        hands.press("shift", "Right")
    expect_text(line, Text("T", "bold word 😀 link\n\none\ntwo\nend", selected=True))

    enter(page, line, "long")
    hands.press("ctrl", "End")
    expect_text(line, Text("\n".join(f"This is line {number}." for number in range(200))[-READ_BEFORE:], ""))

    hands.press("ctrl", "l")
    desktop.wait_for(lambda: line.field.kind is Kind.SAFE and line.field.off_record)


@pytest.mark.firefox
def test_the_first_field_is_judged_only_once_firefox_has_fetched_its_attributes(desktop, line):
    firefox(desktop, True, "editor.html")
    expect_text(line, Text("One\ntwo", ""))


def learned(profile):
    with closing(Store(profile)) as store:
        return {word.text for word in store.words()}


def stored(profile, foretype, *words):
    """Those that are in any file, once Foretype has ended."""
    foretype.process.terminate()
    foretype.process.wait(60)
    files = b"".join(path.read_bytes() for path in profile.rglob("*") if path.is_file()).lower()
    return [word for word in words if word.lower().encode() in files]


def await_list(page, foretype, name):
    """Until the list shows, the assistant may not be following this field yet."""
    page.click(name)
    page.desktop.wait_for(lambda: page.desktop.hands.type(" a") or foretype.words(), pause=0.2)
    page.desktop.hands.press("Return")


def await_ending(line, ending):
    """A browser tells its text some time after it shows it."""
    line.desktop.wait_for(lambda: (text := line.read().text) and text.before.rstrip().endswith(ending))
    line.desktop.settle()


@browsers
def test_the_assistant_learns_paragraphs_but_no_secret_search_or_private_text(desktop, start, line, profile, browser):
    foretype, hands = start("assist", **ALWAYS), desktop.hands
    await_list(Page(desktop, browser, PRIVATE_OPTIONS[browser]), foretype, "chat")
    hands.type("we saw Wombleton today. ")
    await_ending(line, "today.")

    page = Page(desktop, browser)
    await_list(page, foretype, "sixth")
    hands.type("is Zibberjack far away")
    await_ending(line, "away")
    search = line.field
    hands.press("ctrl", "l")
    desktop.wait_for(lambda: line.field.kind is Kind.SAFE and line.field != search)
    desktop.settle()
    hands.type("we saw Vexmoor today. ")
    await_ending(line, "today.")
    hands.click(*BLANK)
    desktop.settle()
    desktop.wait_for(lambda: not foretype.words())  # The list may cover the next field.

    for button, name, text in [("show", "first", "custardbadgerking"), ("eye", "second", "we like Quillfeather a lot")]:
        page.click(button)
        enter(page, line, name)
        desktop.wait_for(lambda: line.field.kind is Kind.PASSWORD)
        hands.type(f"{text}\n")
    desktop.settle()
    assert not foretype.words()

    await_list(page, foretype, "paragraphs")
    hands.type("Dear Radomirek,\nWe met Ysoldine today.\nI will ask Rado")
    foretype.await_word("Radomirek")
    hands.type("mirek about Brannocke")
    await_ending(line, "Brannocke")
    hands.click(*BLANK)
    desktop.wait_for(lambda: {"Radomirek", "Ysoldine", "Brannocke"} <= learned(profile))
    assert not stored(profile, foretype, "Wombleton", "custardbadgerking", "Quillfeather", "Zibberjack", "Vexmoor")


@browsers
def test_the_keyboard_learns_paragraphs_but_no_shown_password(desktop, start, line, profile, browser):
    page, keyboard = Page(desktop, browser), start("keyboard", automatic_capitals=False)
    enter(page, line, "plain")
    keyboard.click(*"my dear ", "shift", *"radomirek,", "enter", "enter", *"ask ", "shift", *"rado", "[Radomirek]")
    await_ending(line, "Radomirek")
    page.click("swap")
    desktop.wait_for(lambda: "Radomirek" in learned(profile))
    enter(page, line, "third")
    keyboard.click(*"ask ", "shift", *"quilfer now")
    page.application.expect("ask Quilfer now", "third")
    enter(page, line, "chat")
    assert not stored(profile, keyboard, "Quilfer")
