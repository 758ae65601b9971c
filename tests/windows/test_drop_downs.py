from types import SimpleNamespace

from keyboard_app.desktop.protocol import Rect
from keyboard_app.desktop.windows.elements import Element
from tests.windows.test_elements import TREE, Fake

LIST, TABLE = 50008, 50036


def controlled(kind, is_offscreen=False):
    fake = Fake(kind=kind)
    fake.CurrentIsOffscreen = is_offscreen
    fake.CurrentBoundingRectangle = SimpleNamespace(left=10, top=40, right=210, bottom=130)
    return fake


def test_only_an_open_list_that_a_field_controls_is_its_drop_down():
    field, others = Fake(), [controlled(TABLE), controlled(LIST), controlled(LIST, is_offscreen=True)]
    field.CurrentControllerFor = None
    assert Element(field, TREE).drop_downs() == []
    field.CurrentControllerFor = SimpleNamespace(Length=len(others), GetElement=others.__getitem__)
    assert Element(field, TREE).drop_downs() == [Rect(10, 40, 200, 90)]
