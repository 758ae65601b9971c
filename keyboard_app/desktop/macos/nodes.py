"""An accessibility element, as the rules for fields see it. Any of these calls may raise `ax.Unanswered`."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from typing import Any

from keyboard_app.desktop.fields.nodes import Details, Node, Role, Side
from keyboard_app.desktop.macos import ax
from keyboard_app.desktop.macos.field_text import read_field

# By subrole or role. Those of the web have no constants in the frameworks, so all are spelled out.
_ROLES = {
    "AXSecureTextField": Role.PASSWORD,
    "AXLandmarkSearch": Role.SEARCH,
    "AXStaticText": Role.TEXT,
    "AXToolbar": Role.TOOL_BAR,
    "AXWebArea": Role.PAGE,
    **dict.fromkeys(["AXTextField", "AXTextArea", "AXComboBox"], Role.FIELD),
    **dict.fromkeys(["AXButton", "AXCheckBox"], Role.BUTTON),
    **dict.fromkeys(["AXGroup", "AXSheet"], Role.GROUP),
}
_TYPES = {"AXSearchField": "search", "AXComboBox": "combobox"}
# The search that VoiceOver uses, which Safari, Chromium and Firefox all answer.
_FIELD_SEARCH = {"AXSearchKey": "AXTextFieldSearchKey", "AXDirection": "AXDirectionNext", "AXResultsLimit": 50}

_CONTAINERS = ("AXGroup", "AXSplitGroup")
_MOST_WOKEN = 200


class Element:
    """Asks each question once, so it is made afresh for each look. `number` gives an element its key."""

    def __init__(self, element: Any, number: Callable[[Any], int]) -> None:
        self._element, self._number = element, number
        self._answers: dict[str, Any] = {}

    @property
    def multi_line(self) -> bool:
        return self._ask("AXRole") in ("AXTextArea", "AXWebArea")

    @property
    def takes_text(self) -> bool:
        """A message in Mail is a whole page that can be edited."""
        return self.role() is Role.FIELD or (self.role() is Role.PAGE and ax.is_settable(self._element, "AXValue"))

    @property
    def classes(self) -> list[str]:
        return [str(name) for name in self._ask("AXDOMClassList") or ()]

    def key(self) -> Hashable:
        return self._number(self._element)

    def role(self) -> Role:
        return _ROLES.get(self._string("AXSubrole")) or _ROLES.get(self._string("AXRole"), Role.OTHER)

    def name(self) -> str:
        if self.role() is Role.TEXT:
            return self._string("AXValue")
        if name := self._string("AXTitle") or self._string("AXDescription"):
            return name
        if (label := self._ask("AXTitleUIElement")) is None:
            return ""
        # In a web page, the label is a group around its text.
        texts = [node := self._node(label), *node._children()]
        return " ".join(text._string("AXValue") for text in texts if text.role() is Role.TEXT)

    def parent(self) -> "Element | None":
        parent = None if self._ask("AXRole") == "AXWindow" else self._ask("AXParent")
        return None if parent is None else self._node(parent)

    def siblings(self, side: Side) -> Iterator[Node]:
        if parent := self.parent():
            children = iter(parent._children()[:: side.value])
            if any(ax.same(child._element, self._element) for child in children):
                yield from children

    def children(self, side: Side) -> Iterator[Node]:
        return iter(self._children()[:: side.value])

    def details(self) -> Details:
        return Details(
            multi_line=self.multi_line,
            rich=self.role() is Role.PAGE or (self.multi_line and len(self._children()) > 1),
            placeholder=self._string("AXPlaceholderValue"),
            description=self._string("AXHelp"),
            html_id=self._string("AXDOMIdentifier"),
            code_names=[self._string("AXIdentifier"), *([] if self.multi_line else self.classes)],
            types=[_TYPES.get(self._string(attribute), "") for attribute in ("AXRole", "AXSubrole")],
        )

    def content(self) -> str:
        text, _ = read_field(self._element, with_text=True)
        return text.before + text.after if text else ""

    def address(self) -> str:
        return str(self._ask("AXURL") or "")

    def passwords(self) -> list[Node]:
        fields = ax.ask_with(self._element, "AXUIElementsForSearchPredicate", _FIELD_SEARCH) or ()
        return [node for node in map(self._node, fields) if node.role() is Role.PASSWORD]

    def wake_pages(self) -> None:
        """Chromium, Electron too, describes no page until it is asked the role of the view that holds one."""
        waiting = deque(self._children())
        for _ in range(_MOST_WOKEN):
            if waiting and (node := waiting.popleft())._ask("AXRole") in _CONTAINERS:
                waiting += node._children()

    def _children(self) -> list["Element"]:
        return [self._node(child) for child in self._ask("AXChildren") or ()]

    def _node(self, element: Any) -> "Element":
        return Element(element, self._number)

    def _string(self, attribute: str) -> str:
        return str(value) if isinstance(value := self._ask(attribute), str) else ""

    def _ask(self, attribute: str) -> Any:
        if attribute not in self._answers:
            self._answers[attribute] = ax.ask(self._element, attribute)
        return self._answers[attribute]
