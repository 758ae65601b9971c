"""Whether the words on and around a field say that it is for a secret."""

import re
from enum import IntEnum

from keyboard_app.desktop.fields.nodes import Details, Node
from keyboard_app.desktop.fields.surroundings import Ancestry, button_after, caption_before
from keyboard_app.language.secret_labels import asks_for_secret

_WORD = re.compile(r"\w+")
# More words than this are a sentence, which may mention a password without asking for one.
_MOST_LABEL_WORDS = 6
# More characters than this are no label at all, but content.
_LONGEST_LABEL = 300


class Secrecy(IntEnum):
    NONE = 0
    POSSIBLE = 1  # Worth not learning, but not worth the loss of suggestions.
    CERTAIN = 2


def secrecy_of(field: Node, details: Details, ancestry: Ancestry, title: str) -> Secrecy:
    """`title` is the page's, or the window's."""
    labels = [label for label in (field.name(), details.placeholder) if label.strip()]
    judge = _of_text_area if details.multi_line else _of_line
    secrecy = max((judge(label, field, details, title) for label in labels if _asks(label)), default=Secrecy.NONE)
    if secrecy is Secrecy.CERTAIN or details.rich:
        return secrecy
    if any(map(_asks, [details.html_id, *details.code_names])):
        return Secrecy.CERTAIN
    if any(map(_asks, [details.description, *(group.name() for group in ancestry.groups)])):
        return Secrecy.POSSIBLE if details.multi_line else Secrecy.CERTAIN
    caption = "" if labels else details.text_before.strip() or caption_before(field)
    for text in filter(_asks, [caption, "" if details.multi_line else button_after(field)]):
        is_its_label = not labels and not details.multi_line and _is_short(text)
        secrecy = max(secrecy, Secrecy.CERTAIN if is_its_label else Secrecy.POSSIBLE)
    return secrecy


def _of_line(label: str, field: Node, details: Details, title: str) -> Secrecy:
    """A sign-in page may share its title with its field, but "Reply to" and a title make another kind of label."""
    content = field.content().strip()
    if (" " in content or content == label) and not _asks(label.replace(content, "")):
        return Secrecy.POSSIBLE
    is_borrowed = title != label and not _is_short(label) and not _asks(label.replace(title, ""))
    return Secrecy.POSSIBLE if is_borrowed else Secrecy.CERTAIN


def _of_text_area(label: str, field: Node, details: Details, title: str) -> Secrecy:
    """Chat boxes and documents are often named after their own text, or after the page."""
    label = _without(label, field.content())
    if not _asks(label):
        return Secrecy.NONE
    if not _asks(_without(label, title)):  # A page that wants a recovery phrase does so too, but in a plain box.
        return Secrecy.NONE if details.rich else Secrecy.POSSIBLE
    return Secrecy.CERTAIN if _is_short(label) else Secrecy.POSSIBLE


def _asks(label: str) -> bool:
    return 0 < len(label) <= _LONGEST_LABEL and asks_for_secret(label)


def _is_short(label: str) -> bool:
    return len(_WORD.findall(label)) <= _MOST_LABEL_WORDS


def _without(label: str, text: str) -> str:
    words = set(_WORD.findall(text.casefold()))
    return _WORD.sub(lambda word: "" if word[0].casefold() in words else word[0], label)
