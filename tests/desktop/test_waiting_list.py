"""The assistant's list and its keys, for a slow reader with an unsteady hand."""

import time

from tests.support.applications import chromium, gtk_form

LIST = "foretype suggestions"


def assist(desktop, start, **settings):
    foretype = start("assist", **settings)
    desktop.settle(0.2)
    desktop.hands.press("ctrl", "alt", "space")
    desktop.wait_for(lambda: foretype.says("Suggestions are on in"))
    desktop.settle()
    return foretype


def test_the_list_waits_and_two_presses_take_one_word(desktop, start):
    application, hands = gtk_form(desktop), desktop.hands
    foretype = assist(desktop, start, list_ms=1000, debounce_ms=2000)
    hands.type("the resalts")
    key = str(foretype.await_word("results").index("results") + 1)
    desktop.run("xdotool", "windowmove", application.window, 300, 200)
    desktop.wait_for(lambda: (area := foretype.area(LIST)) and area.x > 300)
    time.sleep(2.1)  # Longer than next words stay, and than their keys do.
    hands.press("ctrl", key)
    time.sleep(0.08)
    hands.press("ctrl", key)
    application.expect("the results ")
    hands.type("in lond")
    place = foretype.centre("[London]")
    hands.click(*place)
    time.sleep(0.08)
    hands.click(*place)
    application.expect("the results in London ")
    assert "click" not in application.state


def test_the_list_keeps_clear_of_a_browsers_own(desktop, start, line):
    def is_clear():
        read, area = line.read(), foretype.area(LIST)
        if not (area and read.caret and read.drop_downs):
            return False
        overlaps = [area.within(rect) for rect in read.drop_downs]
        return abs(area.x - read.caret.x) < 300 and not any(part.width and part.height for part in overlaps)

    chromium(desktop, True, "drop_downs.html")
    foretype = assist(desktop, start)
    for keys in (["End"], ["Tab"], ["ctrl", "l"]):
        desktop.hands.press(*keys)
        desktop.settle(0.2)
        desktop.hands.type("hos")
        desktop.wait_for(is_clear)
