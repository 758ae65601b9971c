"""Decides whether a field is for a secret, and whether it is off the record."""

import re
import time
from collections.abc import Hashable
from itertools import islice
from typing import NamedTuple

from cachetools import LRUCache

from keyboard_app.desktop.fields import browsers
from keyboard_app.desktop.fields.labels import Secrecy, secrecy_of
from keyboard_app.desktop.fields.nodes import Details, Node, Role, Side
from keyboard_app.desktop.fields.surroundings import Ancestry, ancestry_of
from keyboard_app.desktop.protocol import Kind

_MOST_REMEMBERED, _TITLED_PANES = 500, 4
_LOOK_UP_TYPES = {"search", "searchbox", "url"}
_SEARCH_IN_CODE = re.compile("^q$|(?<![a-z])(?:search|query)|Search|Query")
# A browser stands still while it searches a page, so it is then left alone for this many times as long.
_REST_PER_SEARCH = 20


class Verdict(NamedTuple):
    # The node's key, or that of the first node in its place if a page has swapped one for another.
    key: Hashable
    kind: Kind = Kind.UNKNOWN
    off_record: bool = False


class Judge:
    """Remembers password fields, because nothing marks one whose text is shown. For one thread."""

    def __init__(self) -> None:
        self._passwords: LRUCache[Hashable, bool] = LRUCache(_MOST_REMEMBERED)
        self._first_keys: LRUCache[Hashable, Hashable] = LRUCache(_MOST_REMEMBERED)
        self._resting_until: LRUCache[Hashable, float] = LRUCache(_MOST_REMEMBERED)
        # Text areas outside any web page. They keep their purpose, and no key is heard until they are judged.
        self._editors: LRUCache[Hashable, Verdict] = LRUCache(_MOST_REMEMBERED)
        self._page_to_search: Node | None = None
        self._last: tuple[Hashable, Verdict] | None = None

    def verdict(self, node: Node, application: str, is_editable: bool) -> Verdict:
        facts = node.key(), node.role(), node.name(), is_editable
        if facts in self._editors and not self._passwords.get(node.key()):
            return self._editors[facts]
        ancestry = ancestry_of(node)
        self._page_to_search = ancestry.page
        off_record = _is_in_private_place(ancestry, application)
        if not is_editable and node.role() is not Role.PASSWORD:
            return Verdict(node.key(), Kind.UNKNOWN, off_record)
        details = node.details()
        first_key = self._first_key(node, details, ancestry.page)
        if node.role() is Role.PASSWORD:
            self._passwords[first_key] = True
        if self._passwords.get(first_key):
            secrecy = Secrecy.CERTAIN
        else:
            titled = ancestry.top_page or (ancestry.outside[-1] if ancestry.outside else None)
            secrecy = secrecy_of(node, details, ancestry, titled.name() if titled else "")
        kind = Kind.PASSWORD if secrecy is Secrecy.CERTAIN else Kind.SAFE
        off_record = off_record or secrecy is Secrecy.POSSIBLE or _is_for_looking_up(node, details, ancestry)
        verdict = Verdict(first_key, kind, off_record)
        if details.multi_line and ancestry.outside and not ancestry.page:
            self._editors[facts] = verdict
        return verdict

    def current_verdict(self, node: Node, application: str, is_editable: bool) -> Verdict:
        """For a backend that asks at every key. The walk is made again only if the field has changed."""
        facts = node.key(), node.role(), node.name(), is_editable
        if self._last is None or self._last[0] != facts:
            self._last = facts, self.verdict(node, application, is_editable)
        return self._last[1]

    def note_passwords(self, loaded: Node | None = None) -> None:
        """In a page that has just loaded, or else in that of the last verdict.

        "Show password" may be pressed before the field ever has the focus.
        """
        page, self._page_to_search, started = loaded or self._page_to_search, None, time.monotonic()
        if page is None or (not loaded and started < self._resting_until.get(page.key(), 0)):
            return
        try:
            fields = page.passwords()
        finally:
            self._resting_until[page.key()] = started + _REST_PER_SEARCH * (time.monotonic() - started)
        for field in fields:
            self._passwords[self._first_key(field, field.details(), page)] = True

    def note_password(self, key: Hashable) -> None:
        """For a field that hides its text without saying so."""
        self._passwords[key], self._last = True, None

    def _first_key(self, field: Node, details: Details, page: Node | None) -> Hashable:
        """Firefox makes a new node of a password that is shown, and some pages swap the input for another."""
        if page is None or details.multi_line:
            return field.key()
        neighbours = [node.key() for node in (field.parent(), next(field.siblings(Side.BEFORE), None)) if node]
        marks: list[Hashable] = [field.key(), (field.name(), tuple(neighbours))]
        if details.html_id:
            marks.insert(1, (field.name(), page.key(), details.html_id))
        first = next((self._first_keys[mark] for mark in marks if mark in self._first_keys), field.key())
        self._first_keys.update(dict.fromkeys(marks, first))
        return first


def _is_in_private_place(ancestry: Ancestry, application: str) -> bool:
    """A private window, or any part of a browser that is not a web page."""
    page, outside = ancestry.top_page, ancestry.outside
    is_browser = browsers.is_browser(application)
    if is_browser and not (page and outside):
        return True
    if any(browsers.is_own_page(node.address()) for node in (page, ancestry.page) if node and is_browser):
        return True
    titled = outside[-1:]
    if titled and page and "safari" in application and browsers.adds_to_title(titled[0].name(), page.name()):
        return True
    if titled and is_browser:  # On Windows, Chromium's full title is on a pane in the window.
        titled += islice(titled[0].children(Side.AFTER), _TITLED_PANES)
    return any(browsers.is_private(application, node.name()) for node in titled)


def _is_for_looking_up(field: Node, details: Details, ancestry: Ancestry) -> bool:
    if ancestry.in_search or _LOOK_UP_TYPES.intersection(details.types):
        return True
    if details.multi_line and "combobox" not in details.types:  # Search engines use a text area as a combo box.
        return False
    if ancestry.in_tool_bar or any(map(_SEARCH_IN_CODE.search, [details.html_id, *details.code_names])):
        return True
    return any(map(browsers.says_search, [field.name(), details.placeholder]))
