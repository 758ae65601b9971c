"""WhatsApp's chat exports, from Android and iOS, in any region's form of date and time."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from keyboard_app.documents.document import Author, Message, one_line
from keyboard_app.documents.plain import LONGEST_RECORD

_MARKS = "\u200e\u200f"  # iOS puts one before whatever WhatsApp wrote itself.
_INVISIBLE = dict.fromkeys(map(ord, _MARKS + "\u202a\u202b\u202c\u2066\u2067\u2068\u2069\ufeff"))
_DATE = r"\d{1,4}\u200f?[./-] ?\d{1,2}\u200f?[./-] ?\d{1,4}\.?"
_WORDS = r"(?:[^\d\[\]:\n-]{1,16})?"  # "PM", "p. m.", "klo", "nachm." and the like.
_TIME = rf"{_WORDS}\d{{1,2}}[:.]\d\d(?:[:.]\d\d)?{_WORDS}"
_WHEN = rf"(?:{_DATE}[,،]?\s{_TIME}|{_TIME}\s{_DATE})"
_START = (
    rf"[{_MARKS}\ufeff ]*(?:\[{_WHEN}\]|{_WHEN}\s[-–])\s"
    r"(?:(?P<author>[^:\n]{1,80}):(?:\s|$))?"
)
# 'Ann changed the subject to "Trip: May"' has a colon, but no author.
_NOT_A_NAME = r'["“„«][^"”“»]*$|\bchanged the\b|\bcreated group\b'
_PLACEHOLDER = (
    r"(?i)<[^\W\d][^<>]*>|null|(?:IMG|VID|PTT|AUD|STK|DOC)-\d{8}-WA\d+\S* \(.*\)"
    r"|.*\.\w{2,5} \((?:file attached|Datei angehängt|fichier joint|archivo adjunto)\)"
    r"|(?:image|video|audio|sticker|GIF|document|contact card) omitted|missed (?:group )?(?:voice|video) call"
    r"|(?:this message was deleted|you deleted this message|waiting for this message|live location shared)\.?"
    r"|(?:diese Nachricht wurde gelöscht|du hast diese Nachricht gelöscht|ce message a été supprimé"
    r"|vous avez supprimé ce message|se eliminó este mensaje|eliminaste este mensaje)\.?"
    r"|\w+: https://maps\.google\.com\S+|messages and calls are end-to-end encrypted\..*"
)
# Copying several messages brings their stamps and names along.
_PASTED = r"\W{0,2}\[(?=[^\]]{0,30}\d[:.]\d\d)(?=[^\]]{0,30}\d[./-]\d)[^\[\]]{8,40}\] [^:]{1,80}: "
_EDITED = r"(?i)<(?:this message was edited|diese Nachricht wurde bearbeitet|ce message a été modifié|se editó [^>]*)>"


def is_chat(text: str) -> bool:
    """Judged by its start. A diary has time stamps too, but few names after them."""
    starts = [re.match(_START, line) for line in text[:20_000].splitlines() if line.strip()]
    stamped = [start for start in starts if start]
    named = sum(1 for start in stamped if start["author"])
    enough = 1 if starts and starts[0] and len(starts) < 50 else 2  # A corpus may quote one line of a chat.
    return any(starts[:5]) and named >= enough and 3 * named >= len(stamped)


def chat_messages(lines: Iterable[str]) -> Iterator[Message]:
    start_of = re.compile(_START).match
    author, body, size = "", [""], 0
    for line in lines:
        if start := start_of(line):
            yield from _message(author, body)
            author, body, size = start["author"] or "", [line[start.end() :]], 0
            if line[0] in _MARKS and line[1] == "[":  # An attachment: a caption, if anything, comes before the mark.
                body[0] = "" if " • " in line else re.split(f"[{_MARKS}]", body[0])[0]
        elif author:
            body.append(line)
            size += len(line)
            if size > LONGEST_RECORD:  # Bounds memory, whatever follows the last time stamp.
                yield from _message(author, body)
                body, size = [""], 0
    yield from _message(author, body)


def _message(author: str, body: list[str]) -> Iterator[Message]:
    if not author or re.search(_NOT_A_NAME, author) or body[0].startswith("\u200e") or body[0].strip() == "POLL:":
        return
    lines: Iterable[str] = (one_line(re.sub(_EDITED, "", line).translate(_INVISIBLE)) for line in body)
    lines = takewhile(lambda line: not re.match(_PASTED, line), lines)
    text = " ".join(line for line in lines if line and not re.fullmatch(_PLACEHOLDER, line))
    if text:
        # A tilde marks someone who is not among the contacts.
        yield Message(Author(one_line(author.translate(_INVISIBLE)).lstrip("~ ")), text)
