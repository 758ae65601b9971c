"""`foretype keyboard`, by mouse, against real applications."""

import signal

import pytest

from keyboard_app.profile.settings import SettingsFile
from tests.support.applications import APPLICATIONS, chromium, gtk_form, mousepad, qt_form, xterm
from tests.support.commands import program

SECRET = "zqxjkvw"


@pytest.mark.parametrize("name", APPLICATIONS)
def test_keys_and_suggestions_arrive_and_the_focus_stays(desktop, start, name):
    application = APPLICATIONS[name](desktop)
    focused = desktop.focused_pid()
    keyboard = start("keyboard", automatic_capitals=False)
    keyboard.click("shift", *"the hosp", "[hospital]", ",", *"in" if name != "xterm" else " in", *" lond", "[London]")
    application.expect("The hospital, in london" if name == "xterm" else "The hospital, in London ")
    assert desktop.focused_pid() == focused


def test_capitals_are_automatic_where_a_sentence_is_known_to_start(desktop, start):
    application = gtk_form(desktop)
    keyboard = start("keyboard")
    desktop.wait_for(lambda: "the" in keyboard.words() and "yeah" in keyboard.words())
    keyboard.click(*"hi. me too", "enter", "shift", *"no")
    application.expect("Hi. Me too\nno")


def test_a_terminal_gets_no_automatic_capital_or_space(desktop, start):
    application = xterm(desktop)
    keyboard = start("keyboard")
    keyboard.click(*"ls. a", "enter", *"hosp", "[hospital]", "s")
    application.expect("ls. a\nhospitals")


def test_a_click_elsewhere_drops_the_context(desktop, start):
    application = chromium(desktop)
    keyboard = start("keyboard")
    keyboard.click(*"gard")
    assert desktop.wait_for(lambda: "garden" in keyboard.words())
    desktop.hands.click(400, 200)
    desktop.wait_for(lambda: "garden" not in keyboard.words())
    keyboard.click("undo suggestion", "x")
    application.expect("gardx")


def test_old_text_is_read_and_completed_without_a_stray_tail(desktop, start):
    application = mousepad(desktop, "the hosptal is near")
    keyboard = start("keyboard")
    for _ in "the hos":
        desktop.hands.press("Right")
    keyboard.click("[hospital]")
    desktop.settle()
    keyboard.click("undo suggestion", "x", "backspace", "[hospital]")
    application.expect("the hospital is near")


@pytest.mark.parametrize("accessible", [False, True])
def test_a_correction_leaves_nothing_of_a_selected_completion(desktop, start, accessible):
    application = chromium(desktop, accessible)
    keyboard = start("keyboard", automatic_capitals=False)
    desktop.hands.press("Tab")
    desktop.hands.press("Tab")
    desktop.settle(0.2)
    keyboard.click(*"lond")
    application.expect("londonbridge.example", "site")
    desktop.settle(0.2)  # A browser tells of a selection some time after it shows it.
    keyboard.click("[London]")
    application.expect("London ", "site")


def test_modifiers_latch_and_none_stays_down_after_a_crash(desktop, start):
    application = qt_form(desktop)
    keyboard = start("keyboard", keyboard_size="full", automatic_capitals=False)
    keyboard.click(*"old", "control", "a", "shift", "shift", *"new", "shift", "x", "control", "control")
    application.expect("NEWx")
    keyboard.process.kill()
    desktop.hands.type("a")
    application.expect("NEWxa")
    assert not desktop.hands.modifiers() and not desktop.hands.keys_down()


def test_slow_presses_right_clicks_accents_and_delete_word(desktop, start):
    application = qt_form(desktop)
    keyboard = start("keyboard", automatic_capitals=False)
    keyboard.click("c", number=3)
    keyboard.click(*"afee")
    keyboard.click("backspace", seconds=0.7)
    application.expect("Cafe")
    keyboard.click("backspace")
    desktop.hands.move(*keyboard.centre("e"))
    desktop.hands.button(1, True)
    keyboard.centre("é")
    desktop.hands.button(1, False)
    keyboard.click("é", " ", "accents", "u", "ü", *"ber ")
    application.expect("Café über ")
    keyboard.click("delete word")
    application.expect("Café ")


@pytest.mark.parametrize("form", [gtk_form, qt_form])
def test_an_open_menu_stays_open_and_gets_the_key(desktop, start, form):
    application = form(desktop)
    keyboard = start("keyboard", keyboard_size="full")
    place = keyboard.centre("b")
    keyboard.click("alt", "t")
    application.expect("open", "menu")
    desktop.settle()
    desktop.hands.click(*place)
    application.expect("Berry", "chosen")
    desktop.settle()
    keyboard.click("1")
    application.expect("1")


@pytest.mark.parametrize("form", [gtk_form, qt_form])
def test_a_password_field_gets_its_keys_and_no_suggestions(desktop, start, form):
    application = form(desktop)
    keyboard = start("keyboard")
    desktop.hands.press("Tab")
    desktop.wait_for(lambda: keyboard.says("Password field"))
    keyboard.click(*SECRET, " ", "a")
    application.expect(f"{SECRET} a", "password")
    assert keyboard.words() == []
    desktop.hands.press("Tab")
    desktop.wait_for(keyboard.words)
    keyboard.click(*SECRET[:3])
    desktop.wait_for(lambda: len(application.text()) == 3)
    assert not keyboard.says(SECRET)


def test_private_mode_keeps_nothing(desktop, start):
    application = chromium(desktop)
    keyboard = start("keyboard")
    keyboard.click("private mode", *"hosp")
    application.expect("hosp")
    assert keyboard.words() == [] and keyboard.says("Private mode: nothing")
    keyboard.click("private mode")
    assert "hospital" not in keyboard.await_word()


def test_the_keys_type_into_our_own_dialog(desktop, start, profile):
    keyboard = start("keyboard")
    keyboard.click("keyboard options", "settings")
    keyboard.await_dialog()
    keyboard.click("programs page")
    keyboard.await_dialog()
    keyboard.click("assistant never on in: program names")
    desktop.settle()
    keyboard.click(*"vault", "enter")
    desktop.wait_for(lambda: SettingsFile(profile).load()[0].never_in == ("vault",))


def test_its_place_survives_a_restart_and_a_missing_monitor(desktop, start):
    keyboard, hands = start("keyboard"), desktop.hands
    before = keyboard.area("foretype keyboard")
    for handle, (across, down) in (("move", (-100, -200)), ("resize", (-140, 50))):
        x, y = keyboard.centre(f"{handle} the keyboard: drag")
        hands.move(x, y)
        hands.button(1, True)
        for part in (0.5, 1):
            hands.move(x + across * part, y + down * part)
            desktop.settle()
        hands.button(1, False)
        desktop.settle()
    after = (before.x - 100, before.y - 200, before.width - 140, before.height + 50)
    assert keyboard.area("foretype keyboard") == after
    keyboard.process.send_signal(signal.SIGTERM)
    keyboard.process.wait()
    keyboard = start("keyboard")
    assert keyboard.area("foretype keyboard") == after
    keyboard.process.kill()
    keyboard.process.wait()
    x, y, width, height = start("keyboard", keyboard_place=[3000, -900, 1900, 300]).area("foretype keyboard")
    assert x >= 0 and y >= 0 and x + width <= 1280 and y + height <= 800


def test_docked_it_keeps_other_windows_out_until_it_is_hidden(desktop, start):
    def free_height():
        return int(desktop.run("xprop", "-root", "_NET_WORKAREA").split(",")[3])

    keyboard = start("keyboard")
    keyboard.click("keyboard options", "dock bottom")
    desktop.wait_for(lambda: free_height() == 480)
    keyboard.click("larger")
    desktop.wait_for(lambda: free_height() == 800 - 358)
    desktop.settle()
    assert keyboard.area("foretype keyboard") == (0, 800 - 358, 1280, 358)
    keyboard.click("hide the keyboard")
    desktop.wait_for(lambda: free_height() == 800)
    keyboard.click("show the keyboard")
    assert keyboard.centre("q")


def test_targets_are_where_they_are_drawn_when_scaled(desktop, start):
    application = gtk_form(desktop)
    desktop.variables["QT_SCALE_FACTOR"] = "1.25"
    keyboard = start("keyboard", automatic_capitals=False, keyboard_dock="bottom")
    keyboard.click(*"hosp", "[hospital]", ".")
    application.expect("hospital. ")


def test_a_second_start_goes_to_the_first(desktop, start):
    keyboard = start("keyboard")
    assert desktop.start(program("foretype"), "toggle", "keyboard").wait(60) == 0
    assert keyboard.centre("show the keyboard")
    assert desktop.start(program("foretype"), "keyboard").wait(60) == 0
    keyboard.click("keyboard options", "quit", "close")
    assert keyboard.process.wait(60) == 0


def test_a_broken_layout_is_reported_and_an_edited_one_is_taken_up(desktop, start, profile):
    application = qt_form(desktop)
    path = profile / "layouts" / "mine.txt"
    path.parent.mkdir(parents=True)
    path.write_text("version 1\nlayer letters\nrow a {nonsense}\n")
    keyboard = start("keyboard", keyboard_layout="mine", automatic_capitals=False)
    desktop.wait_for(lambda: keyboard.says("line 3"))
    keyboard.click("ok", "q")
    application.expect("q")
    path.write_text("version 1\nlayer letters\nrow ж {backspace}\n", "utf-8")
    keyboard.click("ж")
    application.expect("qж")


def test_spaces_and_capitals_are_revised_through_slips(desktop, start):
    application, keyboard = gtk_form(desktop), start("keyboard")
    desktop.settle(0.2)
    keyboard.click(*"my hosp", "[hospital]", *".pdfg", "backspace")
    application.expect("My hospital.pdf")
    keyboard.click(*["backspace"] * 3, *"then")
    application.expect("My hospital. Then")
