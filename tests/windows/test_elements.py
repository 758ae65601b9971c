"""UI Automation through a fake, because Wine has no client for it."""

from types import SimpleNamespace

import pytest

from keyboard_app.desktop.fields.judge import Judge
from keyboard_app.desktop.protocol import READ_AFTER, READ_BEFORE, Kind, Rect, Text
from keyboard_app.desktop.windows.elements import Description, Element

BUTTON, COMBO_BOX, EDIT, TOOL_BAR, GROUP, DOCUMENT, PANE = 50000, 50003, 50004, 50021, 50026, 50030, 50033
ID, HELP, VALUE, ARIA_ROLE, LANDMARK, DESCRIPTION = 30011, 30013, 30045, 30101, 30157, 30159


class Range:
    """Over one line of characters that are 10 wide. As in Chromium, an empty range has no rectangle."""

    def __init__(self, page, start, end, read_only=False):
        self.page, self.ends, self.read_only = page, [start, end], read_only

    def Clone(self):
        return Range(self.page, *self.ends)

    def CompareEndpoints(self, side, other, other_side):
        return self.ends[side] - other.ends[other_side]

    def MoveEndpointByRange(self, side, other, other_side):
        self.ends[side] = other.ends[other_side]

    def MoveEndpointByUnit(self, side, _unit, count):
        self.ends[side] = min(max(self.ends[side] + count, 0), len(self.page))

    def GetText(self, most):
        return self.page[slice(*self.ends)][: None if most < 0 else most]

    def GetAttributeValue(self, _attribute):
        return self.read_only

    def GetBoundingRectangles(self):
        start, end = self.ends
        return (10.0 * start, 5.0, 10.0 * (end - start), 20.0) if end > start else ()


def pattern(before, after, selected="", read_only=False):
    """A field in the middle of a page."""
    page, start = f"page{before}{selected}{after}page", 4 + len(before)
    selection = Range(page, start, start + len(selected), read_only)
    ranges = SimpleNamespace(Length=1, GetElement=lambda _: selection)
    return SimpleNamespace(DocumentRange=Range(page, 4, len(page) - 4), GetSelection=lambda: ranges)


class Fake:
    """An IUIAutomationElement. The class stands in for the client and its tree walker."""

    def __init__(self, text=None, kind=EDIT, password=False, name="", aria="", read_only=None, label="", **more):
        self.CurrentIsPassword, self.CurrentControlType, self.CurrentClassName = password, kind, name
        self.CurrentAriaProperties, self.CurrentName = aria, label
        self.CurrentBoundingRectangle = SimpleNamespace(top=0, bottom=more.get("height", 30))
        self.GetCurrentPropertyValue = ({30043: read_only is not None, 30046: read_only} | more.get("has", {})).get
        self.text, self.parent, self.children = text, None, more.get("children", [])
        for child in self.children:
            child.parent = self

    def GetRuntimeId(self):
        return 42, id(self)

    def beside(self, step):
        row = self.parent.children if self.parent else [self]
        return dict(enumerate(row)).get(row.index(self) + step)

    def hidden(self):
        return [found for child in self.children for found in [child] * child.CurrentIsPassword + child.hidden()]


TREE = SimpleNamespace(
    walker=SimpleNamespace(
        GetParentElement=lambda fake: fake.parent,
        GetNextSiblingElement=lambda fake: fake.beside(1),
        GetPreviousSiblingElement=lambda fake: fake.beside(-1),
        GetFirstChildElement=lambda fake: next(iter(fake.children), None),
        GetLastChildElement=lambda fake: next(reversed(fake.children), None),
    ),
    is_desktop=lambda fake: False,
    text_pattern=lambda fake: fake.text,
    passwords_in=Fake.hidden,
)


def element(*arguments, **options):
    return Element(Fake(*arguments, **options), TREE)


def browser(*fields, title="Shop - Google Chrome", in_tool_bar=()):
    page = Fake(kind=DOCUMENT, read_only=True, label="Shop", has={VALUE: "https://shop.example/"}, children=[*fields])
    pane = Fake(kind=PANE, label=title, children=[Fake(kind=TOOL_BAR, children=[*in_tool_bar])])
    Fake(kind=PANE, label="Shop - Google Chrome", children=[page, pane])
    return page


def verdict(fake, judge=None):
    description = Element(fake, TREE).describe(judge or Judge(), "chrome")
    return description.kind, description.off_record


@pytest.mark.parametrize(
    ("given", "description"),
    [
        (element(read_only=False), Description(Kind.SAFE, multi_line=False)),
        (element(read_only=False, height=200), Description(Kind.SAFE)),
        (element(read_only=False, aria="multiline=true"), Description(Kind.SAFE)),
        (element(read_only=True), Description(read_only=True)),
        (element(kind=COMBO_BOX, read_only=False), Description()),
        (element(pattern("a", ""), COMBO_BOX, read_only=False), Description(Kind.SAFE, multi_line=False)),
        (element(read_only=False, aria="multiline=false"), Description(Kind.SAFE, multi_line=False)),
        (element(pattern("a", ""), DOCUMENT), Description(Kind.SAFE)),
        (element(read_only=False, password=True), Description(Kind.PASSWORD, multi_line=False)),
        (element(read_only=False, name="xterm-helper-textarea"), Description(terminal=True)),
        (element(pattern("a", ""), DOCUMENT, read_only=True), Description()),
        (element(pattern("a", "", read_only=object()), DOCUMENT), Description()),
        (element(kind=BUTTON, read_only=False), Description()),
        (element(), Description()),
    ],
)
def test_only_a_field_known_to_be_editable_is_safe(given, description):
    assert given.describe(Judge(), "notepad")._replace(identity="") == description


def test_text_stays_inside_its_field():
    assert element(pattern("one\rtwo\vth", "ree\r\n")).text() == Text("one\ntwo\nth", "ree\n")
    assert element(pattern("a", "c", selected="b")).text() == Text("a", "c", selected=True)
    assert element(pattern("a" * 9000, "b" * 9000)).text() == Text("a" * READ_BEFORE, "b" * READ_AFTER)


def test_a_cell_of_a_table_in_word_is_a_line():
    assert element(pattern("Name\x07Ag", "e\x07")).text() == Text("Name\nAg", "e\n")


def test_a_short_text_is_read_without_moving_a_range(monkeypatch):
    monkeypatch.delattr(Range, "MoveEndpointByUnit")
    assert element(pattern("a" * 500, "b" * 9000)).text() == Text("a" * 500, "b" * READ_AFTER)


def test_a_long_text_is_read_at_the_caret():
    assert element(pattern("a" * 9000 + "end", "")).text().before.endswith("aend")


@pytest.mark.parametrize("after", ["", "cd"])
def test_the_caret_is_found_from_a_character_beside_it(after):
    assert element(pattern("ab", after)).caret() == Rect(60, 5, 1, 20)


def test_a_field_with_no_text_pattern_gives_nothing():
    assert (element().text(), element().caret()) == (None, None)


@pytest.mark.parametrize(
    ("options", "kind", "off_record"),
    [
        ({"label": "Message"}, Kind.SAFE, False),
        ({"label": "Mot de passe"}, Kind.PASSWORD, False),
        ({"has": {HELP: "One-time code"}}, Kind.PASSWORD, False),
        ({"has": {ID: "newPassword"}}, Kind.PASSWORD, False),
        ({"has": {DESCRIPTION: "The answer to your security question"}}, Kind.PASSWORD, False),
        ({"has": {ARIA_ROLE: "searchbox"}}, Kind.SAFE, True),
        ({"kind": GROUP}, Kind.SAFE, False),
    ],
)
def test_a_field_in_a_page_is_judged_by_its_labels(options, kind, off_record):
    browser(field := Fake(read_only=False, **options))
    assert verdict(field) == (kind, off_record)


def test_private_windows_address_bars_and_search_forms_are_off_the_record():
    private, address, query = (Fake(read_only=False) for _ in range(3))
    browser(private, title="Shop - Google Chrome (Inkognito)")
    browser(Fake(kind=GROUP, has={LANDMARK: 80004}, children=[query]), in_tool_bar=[address])
    assert [verdict(field) for field in (private, address, query)] == [(Kind.SAFE, True)] * 3


def test_a_password_that_was_shown_before_it_had_the_focus_is_still_one():
    judge, field, chat = Judge(), Fake(read_only=False, password=True), Fake(read_only=False)
    assert verdict(browser(field, chat), judge) == (Kind.UNKNOWN, False)
    judge.note_passwords()
    field.CurrentIsPassword = False
    assert [verdict(field, judge), verdict(chat, judge)] == [(Kind.PASSWORD, False), (Kind.SAFE, False)]
    assert len({Element(fake, TREE).describe(judge, "chrome").identity for fake in (field, chat)}) == 2


def test_text_is_shorter_than_asked_only_at_the_ends_and_is_never_a_placeholder():
    assert len(element(pattern("ab\r\n" * 3000, "")).text().before) == READ_BEFORE
    assert element(pattern("", "Write here"), read_only=False, has={VALUE: ""}).text() == Text("", "")
    assert element(pattern("", "Hello"), read_only=False, has={VALUE: "Hello"}).text() == Text("", "Hello")
