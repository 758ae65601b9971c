"""An accessibility tree as the rules need it. Names and titles are the user's text, and never leave the worker."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Protocol


class Role(Enum):
    FIELD = auto()  # It takes text, and shows it.
    PASSWORD = auto()  # It takes text, and hides it.
    BUTTON = auto()  # Check boxes too.
    TEXT = auto()
    GROUP = auto()  # A form, a fieldset or a dialog: its name is about the fields in it.
    SEARCH = auto()  # The part of a page that is for searching.
    TOOL_BAR = auto()
    PAGE = auto()  # A web page, or a frame in one.
    OTHER = auto()


class Side(Enum):
    BEFORE = -1
    AFTER = 1


@dataclass(frozen=True, repr=False)
class Details:
    """What a field says of itself, besides its name."""

    multi_line: bool = False
    # An editor of paragraphs, as opposed to a box of plain text.
    rich: bool = False
    placeholder: str = ""
    description: str = ""
    # The id that the page gave it.
    html_id: str = ""
    # Other names that are meant for programs: its name in the form, its class, `autocomplete`.
    code_names: list[str] = field(default_factory=list)
    # Its input type and its ARIA roles, such as "search".
    types: list[str] = field(default_factory=list)
    # The text before it, where that is part of its parent and has no node of its own.
    text_before: str = ""


class Node(Protocol):
    """Any call may raise the backend's own errors."""

    def key(self) -> Hashable:
        """The same for as long as the node lives."""

    def role(self) -> Role: ...

    def name(self) -> str:
        """For a TEXT, what it says."""

    def parent(self) -> "Node | None":
        """None for the window."""

    def siblings(self, side: Side) -> Iterator["Node"]:
        """The nearest first."""

    def children(self, side: Side) -> Iterator["Node"]:
        """In the order in which a walk towards `side` meets them."""

    def details(self) -> Details:
        """Of a FIELD or a PASSWORD."""

    def content(self) -> str:
        """A FIELD's text, or the part of it that is around the caret."""

    def address(self) -> str:
        """A PAGE's URL."""

    def passwords(self) -> list["Node"]:
        """The PASSWORD nodes in a PAGE."""
