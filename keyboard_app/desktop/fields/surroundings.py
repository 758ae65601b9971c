"""What lies above and beside a field. Each step is a question to the application, so every walk is short."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, takewhile

from keyboard_app.desktop.fields.nodes import Node, Role, Side

_MOST_ANCESTORS = 150
# How far from a field its label, its "Show password" button and its fieldset are looked for.
_NEAR_LEVELS, _NEAR_NODES, _NEAR_GROUPS = 3, 8, 3


@dataclass(repr=False)
class Ancestry:
    # The nearest page, and the one that holds it in a frame or is the same.
    page: Node | None = None
    top_page: Node | None = None
    groups: list[Node] = field(default_factory=list)
    # All that is outside any page, up to the window. Empty if the window was not reached.
    outside: list[Node] = field(default_factory=list)
    in_search: bool = False
    in_tool_bar: bool = False


def ancestry_of(start: Node) -> Ancestry:
    found = Ancestry()
    node: Node | None = start
    for _ in range(_MOST_ANCESTORS):
        if node is None:
            return found
        role = node.role()
        found.outside.append(node)
        if role is Role.PAGE:
            found.page, found.top_page, found.outside = found.page or node, node, []
        elif found.page is None:
            found.in_search |= role is Role.SEARCH
            found.in_tool_bar |= role is Role.TOOL_BAR
            if role is Role.GROUP and len(found.groups) < _NEAR_GROUPS:
                found.groups.append(node)
        node = node.parent()
    found.outside = []
    return found


def caption_before(start: Node) -> str:
    """Text that looks like the field's label, though the page has not tied the two together."""
    nodes = _beside(start, Side.BEFORE)
    for node in nodes:
        if node.role() is Role.BUTTON:
            break
        if node.role() is Role.TEXT and (text := node.name().strip()):
            belongs_to_check_box = (
                (box := next(nodes, None)) and box.role() is Role.BUTTON and text == box.name().strip()
            )
            return "" if belongs_to_check_box else text
    return ""


def button_after(start: Node) -> str:
    return next((node.name() for node in _beside(start, Side.AFTER) if node.role() is Role.BUTTON), "")


def _beside(start: Node, side: Side) -> Iterator[Node]:
    """Up to the next field, to which anything further belongs."""
    nodes = islice(_outwards(start, side), _NEAR_NODES)
    return takewhile(lambda node: node.role() not in (Role.FIELD, Role.PASSWORD, Role.PAGE), nodes)


def _outwards(node: Node, side: Side) -> Iterator[Node]:
    for _ in range(_NEAR_LEVELS):
        if node.role() is Role.PAGE or (parent := node.parent()) is None:
            return
        for sibling in node.siblings(side):
            yield from _inwards(sibling, side)
        node = parent


def _inwards(node: Node, side: Side) -> Iterator[Node]:
    yield node
    if node.role() is not Role.BUTTON:
        for child in node.children(side):
            yield from _inwards(child, side)
