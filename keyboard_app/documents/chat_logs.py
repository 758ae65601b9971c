"""Chat logs in plain text: WhatsApp's exports in any region's form of date and time, and those of other programs."""

import re
from collections.abc import Callable, Iterable, Iterator

from keyboard_app.documents.document import NOBODY, Author, Message, Writer, one_line
from keyboard_app.documents.mail_quotes import header_block
from keyboard_app.documents.pasted import chat_message
from keyboard_app.documents.plain import LONGEST_RECORD
from keyboard_app.documents.turns import (
    MARKS,
    WHATSAPP_START,
    Proof,
    starts_labelled,
    starts_with_stamp,
    turn_of,
    turns_in,
)

_INVISIBLE = dict.fromkeys(map(ord, MARKS + "\u202a\u202b\u202c\u2066\u2067\u2068\u2069\ufeff"))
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
_EDITED = r"(?i)<(?:this message was edited|diese Nachricht wurde bearbeitet|ce message a été modifié|se editó [^<>]*)>"
_FORWARDED = (
    r"(?i)\W*(?:forwarded(?: message| many times| from .{1,60})?|weitergeleitet|transféré|reenviado)(?:\]|\W*$)"
)
# An export need not mark what was forwarded, and few people type this many characters into one message.
_LONGEST_TYPED = 1000
_SAMPLE = 20_000

# For a line that starts a message, its author and the rest of the line. A notice has "" as its author.
StartOf = Callable[[str], tuple[str, str] | None]


def chat_layout(text: str, writer: Writer | None, is_heading: Callable[[str], bool]) -> StartOf | None:
    """Judged by the start of a text. None if it is no chat log, though it may have bits of one in it."""
    lines = [line for line in text[:_SAMPLE].splitlines() if line.strip()]
    if lines and header_block(lines):
        return None
    if _is_whatsapp(lines):
        return _whatsapp_start
    if writer and writer.is_named and len(lines) > 1 and all(map(starts_labelled, lines)):
        return _any_start  # Even if nobody speaks twice.
    found = turns_in(lines, (writer or NOBODY).is_speaker, is_heading)
    turns = {
        number: turn
        for number, turn in found.items()
        if turn.needs is not Proof.WRITERS_NAME and turn_of(lines[number])
    }
    certain = [number for number, turn in turns.items() if turn.needs is Proof.SHAPE]
    if 2 * len(certain) > len(turns):
        return _certain_start if _fills(certain, len(lines)) else None
    # With no writer to look for, "Name: words" may as well be a play or a glossary.
    return _any_start if writer and _fills(list(turns), len(lines)) else None


def chat_messages(lines: Iterable[str], start_of: StartOf) -> Iterator[Message]:
    author, body, size = "", [""], 0
    for line in lines:
        if start := start_of(line):
            yield from _message(author, body)
            author, body, size = start[0], [start[1]], 0
        elif author:
            body.append(line)
            size += len(line)
            if size > LONGEST_RECORD:  # Bounds memory, whatever follows the last time stamp.
                body, size = [""], 0
    yield from _message(author, body)


def _is_whatsapp(lines: list[str]) -> bool:
    """A diary has time stamps too, but few names after them."""
    starts = [re.match(WHATSAPP_START, line) for line in lines]
    stamped = [start for start in starts if start]
    named = sum(1 for start in stamped if start["name"])
    if starts and starts[0] and len(starts) < 50:
        return named >= 1 and 3 * named >= len(stamped)
    # A corpus may quote one line of a chat, and a letter a few.
    return any(starts[:5]) and named >= 2 and 3 * named >= len(stamped) and bool(starts[0] or 2 * named > len(starts))


def _fills(turns: list[int], lines: int) -> bool:
    """Whether turns on these lines make up a text. A log may have a title, and messages of several lines."""
    return bool(turns) and len(turns) >= lines * (1 / 3 if turns[0] == 0 else 2 / 3)


def _whatsapp_start(line: str) -> tuple[str, str] | None:
    start = re.match(WHATSAPP_START, line)
    if not start:
        return None
    text = line[start.end() :]
    if line[0] in MARKS and line[1] == "[":  # An attachment: a caption, if anything, comes before the mark.
        text = "" if " • " in line else re.split(f"[{MARKS}]", text)[0]
    return start["name"] or "", text


def _any_start(line: str) -> tuple[str, str] | None:
    turn = turn_of(line)
    if turn and turn.needs is not Proof.WRITERS_NAME:
        return turn.speaker, turn.text
    is_notice = turn or starts_with_stamp(line) or re.match(r"\*+ |-[!-]- |<--|-->|[^:]{1,40}: ", line)
    return ("", "") if is_notice else None


def _certain_start(line: str) -> tuple[str, str] | None:
    turn = turn_of(line)
    if turn and turn.needs is Proof.SHAPE:
        return turn.speaker, turn.text
    return ("", "") if _any_start(line) else None


def _message(author: str, body: list[str]) -> Iterator[Message]:
    if not author or re.search(_NOT_A_NAME, author) or body[0].startswith("\u200e") or body[0].strip() == "POLL:":
        return
    lines = [one_line(re.sub(_EDITED, "", line).translate(_INVISIBLE)) for line in body]
    text = "\n".join(line for line in lines if not re.fullmatch(_PLACEHOLDER, line)).strip()
    if text and len(text) <= _LONGEST_TYPED and not re.match(_FORWARDED, text.partition("\n")[0]):
        # A tilde marks someone who is not among the contacts.
        yield chat_message(Author(one_line(author.translate(_INVISIBLE)).lstrip("~ ")), text)
