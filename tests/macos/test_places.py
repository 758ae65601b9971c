from keyboard_app.desktop.protocol import Rect
from tests.macos.fake_mac import Element, Value
from tests.macos.test_focus import holding, read


def lying_at(x, y, width, height):
    return {"AXPosition": Value((x, y)), "AXSize": Value((width, height))}


def window_of(pid, *sides):
    bounds = dict(zip(("X", "Y", "Width", "Height"), sides, strict=True))
    return {"kCGWindowOwnerPID": pid, "kCGWindowBounds": bounds, "kCGWindowAlpha": 1, "kCGWindowLayer": 0}


def test_a_reading_has_the_fields_visible_part_and_the_windows_in_front_of_it(desk):
    window = Element(10, AXRole="AXWindow", **lying_at(0, 0, 800, 600))
    scroller = Element(10, AXRole="AXScrollArea", **lying_at(0, 80, 800, 400))
    desk.mac.focus(AXWindow=window, AXParent=scroller, **holding("hos"), **lying_at(20, -500, 700, 3000))
    desk.mac.windows = [
        window_of(11, 5, 5, 50, 50),
        window_of(10, 100, 220, 200, 90),
        window_of(10, 0, 0, 800, 600),
        window_of(10, 40, 40, 800, 600),
    ]
    desk.settle()
    answer = read(desk)
    assert (answer.view, answer.drop_downs) == (Rect(20, 80, 700, 400), (Rect(100, 220, 200, 90),))
