"""Knows browsers by their names, and private windows by their titles. No browser has another way of telling."""

import re
import unicodedata
from functools import cache

from keyboard_app.resources import asset

_CHROMIUMS = r"chrome|chromium|brave|(?:ms)?edge|opera|vivaldi|yandex|thorium|arc"
_ALWAYS_PRIVATE = r"tor ?browser|mullvad ?browser"
_OTHERS = r"firefox|librewolf|waterfox|floorp|zen|safari|orion|epiphany|falkon"
_CHROMIUM = re.compile(rf"\b(?:{_CHROMIUMS})\b")
_BROWSER = re.compile(rf"\b(?:{_CHROMIUMS}|{_ALWAYS_PRIVATE}|{_OTHERS})\b")
# Chromium's relatives rename Incognito, but keep its place: in brackets, after the browser's name.
_PRIVATE_ANYWHERE = re.compile(rf"\b(?:{_CHROMIUMS}) ?\([^()]*\)$|\binprivate\b|\b(?:{_ALWAYS_PRIVATE})$")
# Safari's translations are not public. These are for the languages in which it differs from Firefox.
_SAFARI_MARKS = ["privates surfen", "privémodus", "プライベートブラウズ", "无痕浏览", "私密瀏覽", "частный доступ"]
_DASH = re.compile(" [-–—] ")
_OWN_PAGE = re.compile(
    r"(?!about:(?:blank|srcdoc))(?:about|chrome|devtools|edge|brave|opera|vivaldi|[\w-]+-extension)[:-]"
)


def is_browser(application: str) -> bool:
    return bool(_BROWSER.search(application.lower()))


def is_own_page(address: str) -> bool:
    """The browser's settings, its new tab, or an extension such as a password manager."""
    return bool(_OWN_PAGE.match(address))


def is_private(application: str, title: str) -> bool:
    """A page's own title comes first, so only what follows the last dash is the browser's."""
    title = _plain(title)
    if is_browser(application) and (_PRIVATE_ANYWHERE.search(title) or re.search(_ALWAYS_PRIVATE, application.lower())):
        return True
    ending = _DASH.split(title)[-1]
    return any(mark in ending for mark in (*_listed("private-windows.txt"), *_SAFARI_MARKS))


def adds_to_title(title: str, page_title: str) -> bool:
    """Safari puts words after the page's title only in a private window, which tells one in any language."""
    title, page_title = _plain(title), _plain(page_title)
    return page_title in title and not title.endswith(page_title)


def may_be_private(application: str, title: str) -> bool:
    """For a window that tells nothing but its title bar. Chromium marks Incognito only for screen readers."""
    return bool(_CHROMIUM.search(application.lower())) or is_private(application, title)


def says_search(label: str) -> bool:
    return bool(_search_words().search(_plain(label)))


@cache
def _search_words() -> re.Pattern[str]:
    """The word opens or closes a label, as in "Search mail" and "In E-Mails suchen". East Asia leaves no spaces."""
    words = "|".join(map(re.escape, _listed("search-boxes.txt")))
    unspaced = "[\u0e00-\u0e7f\u3040-\u9fff]"
    return re.compile(rf"^(?:{words})(?:\b|(?<={unspaced}))|(?:\b|(?={unspaced}))(?:{words})\W*$")


@cache
def _listed(name: str) -> list[str]:
    return [_plain(line) for line in asset(f"browsers/{name}").read_text("utf-8").splitlines() if line[0] != "#"]


def _plain(text: str) -> str:
    """Without case, full-width brackets, or the unseen marks of right-to-left scripts."""
    letters = unicodedata.normalize("NFKC", text).casefold()
    return "".join(letter for letter in letters if unicodedata.category(letter) != "Cf").strip()
