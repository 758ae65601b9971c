"""Finds the widget that has the focus, and says what kind it is."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from keyboard_app.desktop.linux.atspi_bus import (
    ACTIVE,
    DEEPEST,
    EDITABLE,
    FAILURES,
    FOCUSED,
    MANAGES_DESCENDANTS,
    MULTI_LINE,
    ROOT,
    SHOWING,
    Bus,
    Place,
)
from keyboard_app.desktop.protocol import Kind

_PANEL, _PASSWORD, _ROOT_PANE, _SCROLL_PANE, _TERMINAL, _PARAGRAPH, _TEXT_DOCUMENT = 39, 40, 46, 49, 60, 73, 94
_MOST_SEARCHED, _MOST_PANES = 400, 60


@dataclass(frozen=True)
class Widget:
    place: Place
    pid: int
    kind: Kind
    terminal: bool
    multi_line: bool


def describe(bus: Bus, place: Place) -> Widget:
    role, states = bus.role(place), bus.states(place)
    editable = states & EDITABLE and role != _TERMINAL
    kind = Kind.PASSWORD if role == _PASSWORD else Kind.SAFE if editable else Kind.UNKNOWN
    return Widget(place, bus.pid(place[0]), kind, role == _TERMINAL, bool(states & MULTI_LINE))


def is_password(bus: Bus, place: Place) -> bool:
    return bus.role(place) == _PASSWORD


def active_window(bus: Bus, name: str) -> Place | None:
    return next((place for place in bus.children((name, ROOT)) if bus.states(place) & ACTIVE), None)


def focused_in(bus: Bus, application: Place) -> Place | None:
    waiting, found = deque(w for w in bus.children(application) if bus.states(w) & ACTIVE), None
    for window in waiting:  # Chromium shows its pages only to a client that has asked this.
        with suppress(*FAILURES):
            bus.call(window, "Accessible", "GetAttributes")
            bus.call(window, "Accessible", "GetRelationSet")
    for _ in range(_MOST_SEARCHED):
        if not waiting:
            break
        place = waiting.popleft()
        states = bus.states(place)
        if states & FOCUSED:  # A focused document may hold a focused field.
            found, waiting = place, deque()
            if states & EDITABLE:  # Qt calls a text area's viewport focused too.
                break
        if states & SHOWING and not states & MANAGES_DESCENDANTS:
            waiting.extend(bus.children(place))
    return found


def field_in_pane(bus: Bus, pane: Place, likely: Iterable[Place]) -> Place | None:
    """LibreOffice often names only its pane: at the start, on a new page, and when it gets the keyboard back."""
    for place in likely:
        if place[0] == pane[0] and _has_focus_within(bus, place, pane) and bus.role(place) != _PANEL:
            return place
    waiting = deque([pane])
    for _ in range(_MOST_PANES):
        if not waiting:
            break
        if (role := bus.role(place := waiting.popleft())) == _TEXT_DOCUMENT and place != pane:
            return _paragraph_with_caret(bus, place)
        if role in (_PANEL, _ROOT_PANE, _SCROLL_PANE):
            waiting.extend(bus.children(place))
    return None


def root_pane(bus: Bus, place: Place) -> Place | None:
    return next((above for above in _ancestors(bus, place) if bus.role(above) == _ROOT_PANE), None)


def _ancestors(bus: Bus, place: Place) -> Iterator[Place]:
    for _ in range(DEEPEST):
        if (place := tuple(bus.property(place, "Accessible", "Parent")))[1] == ROOT:
            return
        yield place


def _has_focus_within(bus: Bus, place: Place, pane: Place) -> bool:
    try:
        return bool(bus.states(place) & FOCUSED) and pane in _ancestors(bus, place)
    except TimeoutError:
        raise
    except FAILURES:  # It is gone.
        return False


def _paragraph_with_caret(bus: Bus, document: Place) -> Place | None:
    """Only what is on screen is listed, and most writing is at its end."""
    waiting = bus.children(document)
    for _ in range(_MOST_SEARCHED):
        if not waiting:
            break
        if bus.role(place := waiting.pop()) != _PARAGRAPH:  # A table, a header or a frame.
            waiting += bus.children(place)
        elif bus.property(place, "Text", "CaretOffset") >= 0:
            return place
    return None
