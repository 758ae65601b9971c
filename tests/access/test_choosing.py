"""The state machines behind dwell, scanning and the modifiers."""

import random

from hypothesis import given
from hypothesis import strategies as st

from keyboard_app.access.dwell import Dwell, Spots
from keyboard_app.access.keyboard import Keyboard
from keyboard_app.access.layout import Action, Key, Latches, Types
from keyboard_app.access.scanning import Scanner, Timing
from keyboard_app.keys import Chord, parse_chord

TICK = 0.025


def dwell_over(targets, **options):
    dwell = Dwell(0.5)
    return [target for tick, target in enumerate(targets) if dwell.update(target, tick * TICK, **options)]


def test_dwell_chooses_once_however_long_the_pointer_stays():
    assert dwell_over(["a"] * 19) == []
    assert dwell_over(["a"] * 400) == ["a"]


def test_a_slip_neither_loses_progress_nor_allows_a_repeat():
    assert dwell_over(["a"] * 15 + [None] * 4 + ["a"] * 8) == ["a"]
    assert dwell_over(["a"] * 22 + ["b"] * 4 + ["a"] * 100) == ["a"]


def test_leaving_properly_allows_a_double_letter_and_forgets_progress():
    assert dwell_over(["l"] * 22 + [None] * 16 + ["l"] * 22) == ["l", "l"]
    assert dwell_over(["a"] * 15 + [None] * 16 + ["a"] * 15) == []


def test_jitter_over_an_edge_chooses_the_key_that_is_mostly_looked_at():
    chance = random.Random(2)
    assert dwell_over(chance.choices("ab", [4, 1], k=60)) == ["a"]


def test_jitter_over_an_edge_does_not_type_the_neighbour_afterwards():
    assert dwell_over(["a", "a", "b", "b"] * 500) == ["a"]


def test_dwell_repeats_only_where_that_is_asked_for():
    assert dwell_over(["backspace"] * 70, repeats=True) == ["backspace"] * 3


def test_a_spot_holds_through_tremor_and_a_slip():
    spots = Spots()
    assert [spots.spot(x, 100) for x in (100, 120, 85, 200, 105)] == [(100, 100)] * 3 + [(200, 100), (100, 100)]


def scanner(sizes=(5, 3, 1), **timing):
    made = Scanner(Timing(**{"step": 1.0, **timing}))
    made.restart(sizes, 0)
    return made


def run_until(scan, time):
    while scan.due is not None and scan.due <= time:
        scan.tick(scan.due)


def test_row_then_column_with_a_longer_first_pause():
    scan = scanner(first_pause=0.5)
    run_until(scan, 1.4)
    assert (scan.row, scan.select(1.4), scan.column) == (0, None, 0)
    run_until(scan, 4.0)
    assert scan.select(4.0) == (0, 2)
    assert (scan.row, scan.column, scan.due) == (0, None, 5.5)


def test_a_wrong_row_is_left_by_its_last_step_or_by_waiting():
    scan = scanner()
    run_until(scan, 1)
    scan.select(1)
    run_until(scan, 4)
    assert scan.is_leaving and scan.select(4) is None and scan.column is None
    scan.select(4.5)
    run_until(scan, 4.5 + 12)
    assert (scan.row, scan.column) == (0, None)


def test_a_lingering_key_is_chosen_by_one_press_and_left_for_the_top():
    scan = scanner()
    scan.linger(1, 2, 0)
    assert scan.select(0.5) == (1, 2)
    scan.linger(1, 1, 0.5)
    run_until(scan, 1.5)
    assert (scan.row, scan.column) == (0, None)


def test_a_bouncing_switch_counts_once():
    scan = scanner(debounce=0.2)
    assert [scan.select(time) for time in (0.1, 0.15, 0.3, 0.45, 0.9)] == [None] * 4 + [(0, 0)]


def test_an_unattended_scan_sleeps_and_the_press_that_wakes_it_chooses_nothing():
    scan = scanner()
    run_until(scan, 1000)
    assert scan.asleep and scan.due is None
    assert scan.select(1000) is None and (scan.asleep, scan.column) == (False, None)


@given(st.lists(st.integers(1, 12), min_size=1, max_size=8), st.lists(st.booleans(), max_size=40), st.data())
def test_two_switches_reach_every_key_from_any_state(sizes, earlier, data):
    scan = scanner(sizes, step=None)
    for selects in earlier:
        scan.select(0) if selects else scan.step(0)
    row = data.draw(st.integers(0, len(sizes) - 1))
    column = data.draw(st.integers(0, sizes[row] - 1))
    for _ in range(60):
        on_the_way = scan.row == row and scan.column in (None, column)
        if not (on_the_way or scan.is_leaving):
            scan.step(0)
        elif chosen := scan.select(0):
            break
    assert chosen == (row, column)


def press(keyboard, *names):
    special = {"1": Types("1", "!"), "e": Types("e", "E", ("é", "ß")), "áé": Action.ACCENTS, "tab": Chord("tab")}
    special |= {name: Latches(name) for name in ("shift", "ctrl", "alt")}
    keys = [Key(special.get(name) or Types(name, name.upper()), name, name) for name in names]
    return [result for key in keys if (result := keyboard.choose(key))]


def test_modifiers_latch_lock_and_combine():
    keyboard = Keyboard({"letters": ((),)})
    assert press(keyboard, "shift", "a", "a", "shift", "1") == ["A", "a", "!"]
    assert press(keyboard, "shift", "shift", "a", "1", "b", "shift", "c") == ["A", "1", "B", "c"]
    assert press(keyboard, "ctrl", "shift", "t", "t") == [parse_chord("ctrl+shift+t"), "t"]
    assert press(keyboard, "alt", "alt", "tab", "tab") == [parse_chord("alt+tab")] * 2


def test_the_automatic_capital_raises_a_letter_and_nothing_else():
    keyboard = Keyboard({"letters": ((),)})
    for names, result in ((["a"], "A"), (["1"], "1"), (["tab"], Chord("tab")), (["shift", "a"], "a")):
        keyboard.modifiers.suggest_capital(True)
        assert press(keyboard, *names) == [result]
    keyboard.modifiers.suggest_capital(True)
    assert press(keyboard, "ctrl", "c") == [parse_chord("ctrl+c")]


def test_the_accents_key_stands_in_for_a_long_press():
    keyboard = Keyboard({"letters": ((), ())})
    assert press(keyboard, "shift", "áé", "e") == []
    assert [keyboard.text_of(key.does) for key in keyboard.rows[0]] == ["É", "ß"]
    assert keyboard.choose(keyboard.rows[0][0]) == "É" and keyboard.rows == ((), ())
