"""Shown passwords, private windows and rich-text editors, in real browsers."""

import pytest

from keyboard_app.desktop.protocol import READ_BEFORE, Kind, Text
from tests.support.applications import Page, chromium, firefox

PRIVATE_OPTIONS = {chromium: "--incognito", firefox: "--private-window"}
browsers = pytest.mark.parametrize("browser", [chromium, pytest.param(firefox, marks=pytest.mark.firefox)])


def enter(page, line, name):
    """Clicks a field, and gives what the worker makes of it."""
    before = line.field.identity
    page.click(name)
    page.desktop.wait_for(lambda: line.field.identity not in ("", before) and line.field.kind is not Kind.UNKNOWN)
    return line.field


def expect_text(line, text):
    try:
        line.desktop.wait_for(lambda: line.read().text == text, 8)
    finally:
        assert line.read().text == text


@browsers
def test_what_the_worker_says_of_each_field(desktop, line, browser):
    page, hands = Page(desktop, browser), desktop.hands
    chat = enter(page, line, "chat")
    assert (chat.kind, chat.off_record) == (Kind.SAFE, False)
    line.read()
    for button in ("show", "eye", "swap"):
        page.click(button)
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
