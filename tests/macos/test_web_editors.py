"""Rich editors, as Chromium's browser_accessibility_cocoa.mm answers for them.

Only the value has the ends of paragraphs, the selection runs from its anchor to its focus, and a marker's index is
counted within its own node. A marker here is a paragraph's number and an offset in it.
"""

import pytest

from keyboard_app.desktop.protocol import Kind, Rect, Text
from tests.macos.fake_mac import MarkerRange, Value
from tests.macos.test_focus import fields, holding, read

FRAME = {"AXPosition": Value((90, 190)), "AXSize": Value((600, 300))}


def box(x, y, width, height):
    return lambda span: Value(((x, y), (width, height)))


def editor(paragraphs, anchor, focus=None, joint="", outside=()):
    """`joint` is what a marker range has between paragraphs: nothing in Chromium, a line end in WebKit."""
    page = [*paragraphs, *outside]

    def string(span):
        (first, start), (last, end) = sorted([span.start, span.end])
        parts = page[first : last + 1]
        parts[-1] = parts[-1][:end]
        parts[0] = parts[0][start:]
        return joint.join(parts)

    def index(marker):
        number, offset = marker
        return offset + (len(joint.join([*page[:number], ""])) if joint else 0)

    return {
        "AXValue": "\n".join(paragraphs),
        "AXSelectedTextMarkerRange": MarkerRange(anchor, focus or anchor),
        "AXTextMarkerRangeForUIElement": lambda element: MarkerRange(
            (0, 0), (len(paragraphs) - 1, len(paragraphs[-1]))
        ),
        "AXTextMarkerRangeForUnorderedTextMarkers": lambda markers: MarkerRange(*sorted(markers)),
        "AXStringForTextMarkerRange": string,
        "AXIndexForTextMarker": index,
        "AXBoundsForTextMarkerRange": box(300, 240, 0, 15),
    }


@pytest.mark.parametrize("joint", ["", "\n"])
@pytest.mark.parametrize("numbered", [None, Value((0, 0))])
def test_every_place_in_an_editor_gives_the_text_around_it(desk, joint, numbered):
    """Gmail has no numbered range (FuJacob/cotabby#414), and Outlook's is always 0 (znat/parrotflow#217)."""
    paragraphs = ["Hi 😀", "So é", "Al"]
    whole, place = "\n".join(paragraphs), 0
    for number, paragraph in enumerate(paragraphs):
        for offset in range(len(paragraph) + 1):
            desk.mac.focus(**editor(paragraphs, (number, offset), joint=joint), AXSelectedTextRange=numbered, **FRAME)
            answer = read(desk)
            assert (answer.text, answer.caret) == (Text(whole[:place], whole[place:]), Rect(300, 240, 1, 15))
            place += 1


def test_a_new_empty_paragraph_starts_a_line(desk):
    desk.mac.focus(**editor(["Hello", "\n"], (1, 0)) | {"AXValue": "Hello\n"})
    assert read(desk).text == Text("Hello\n", "")


def test_a_selection_that_was_made_backwards_is_left_out(desk):
    desk.mac.focus(**editor(["one two", "three"], (1, 2), (0, 4)))
    assert read(desk).text == Text("one ", "ree", selected=True)


def test_a_selection_elsewhere_in_the_page_gives_none_of_the_page(desk):
    desk.mac.focus(**editor(["mine"], (1, 4), outside=["not mine"]))
    assert read(desk).text is None


def test_a_plain_field_in_safari_is_read_by_its_numbers(desk):
    """Its marker range holds one object character (WebKit/WebKit#72566)."""
    desk.mac.focus(**editor(["\ufffc"], (0, 1)) | holding("see y", after="ou"))
    assert read(desk).text == Text("see y", "ou")


@pytest.mark.parametrize(("settable", "kind"), [(["AXValue"], Kind.SAFE), ([], Kind.UNKNOWN)])
def test_a_message_in_mail_is_a_field_but_a_page_that_is_only_read_is_not(desk, settable, kind):
    """A page's value is settable if its body can be edited (WebKit, `canSetValueAttribute`)."""
    message = editor(["Dear Jo,", "Than"], (1, 4), joint="\n") | {"AXValue": ""}
    desk.mac.launch(11, "Mail", AXRole="AXWebArea", settable=settable, **message)
    field = fields(desk)[-1]
    assert (field.kind, field.multi_line, field.off_record) == (kind, True, False)
    assert read(desk).text == (Text("Dear Jo,\nThan", "") if settable else None)


@pytest.mark.parametrize(
    "wrong", [box(0, 1329, 0, 0), box(2000, 240, 0, 15), box(300, 900, 0, 15), box(90, 200, 600, 30)]
)
def test_a_place_that_is_empty_far_away_or_lines_wide_is_passed_over(desk, wrong):
    """As Slack and Gmail give them (znat/parrotflow#217, FuJacob/cotabby#265)."""
    attributes = editor(["abc"], (0, 3)) | holding("abc") | FRAME | {"AXBoundsForTextMarkerRange": wrong}
    desk.mac.focus(**attributes)
    assert read(desk).caret == Rect(124, 200, 1, 16)
    desk.mac.focus(**attributes, AXBoundsForRange=wrong)
    assert read(desk).caret is None
    desk.mac.focus(**attributes | {"AXSize": Value((600, 22))}, AXBoundsForRange=wrong)
    assert read(desk).caret == Rect(90, 190, 1, 22)
