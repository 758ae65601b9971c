"""Leaves out the chats and mail that were pasted into a document or a message."""

import re
from collections.abc import Callable
from itertools import pairwise

from keyboard_app.documents.document import Author, Message, one_line
from keyboard_app.documents.mail_quotes import LINES_AHEAD, attribution_length, header_block, is_timed
from keyboard_app.documents.turns import Turn, is_stamp, split_at_turns, turns_in

_USUAL_MESSAGE, _LONGEST_MESSAGE = 10, 200  # In lines.
# In lines. Without a limit, one pasted mail would cost all the rest of a diary.
_LONGEST_MAIL = 500
_FORWARDED = r"(?i)\W*+(?:begin forwarded message:|(?<=[- ])(?:original|forwarded) message ?-)\W*$"


def chat_message(author: Author, text: str) -> Message:
    """On one line, without what was pasted into it."""
    if re.search(r"[:：<>]", text):
        text = " ".join(without_pasted(text.splitlines(), author.goes_by))
    return Message(author, one_line(text))


def without_pasted(
    lines: list[str],
    is_writer: Callable[[str], bool],
    screen: Callable[[Message], Message] = lambda message: message,
    is_heading: Callable[[str], bool] = lambda _: False,
) -> list[str]:
    """Others' lines become empty, and the writer's own lose their stamp and name, and pass through `screen`."""
    lines = _without_mail(lines, is_writer)
    lines = [part for line in lines for part in split_at_turns(line)]
    turns = turns_in(lines, is_writer, is_heading)
    takes_part = any(is_writer(turn.speaker) for turn in turns.values())
    if turns:
        lines = ["" if is_stamp(line) else line for line in lines]
    for start, following in pairwise([*turns, len(lines) + _LONGEST_MESSAGE + 1]):
        turn = turns[start]
        message = screen(Message(Author(turn.speaker), turn.text.strip()))
        if is_writer(turn.speaker):
            lines[start] = message.text
        else:
            # Where the writer takes part, or names stand above messages, it is surely a chat, and one may be long.
            longest = _LONGEST_MESSAGE if takes_part or not turn.text.strip() else _USUAL_MESSAGE
            end = following if following - start <= longest else _end_of_message(lines, start, longest, turn)
            lines[start:end] = [""] * (end - start)
    return lines


def _end_of_message(lines: list[str], start: int, longest: int, turn: Turn) -> int:
    """Of the last one in a pasted chat: where a new paragraph starts after its text."""
    limit, has_begun = min(start + longest, len(lines)), bool(turn.text.strip())
    for number in range(start + 1, limit):
        line = lines[number].strip()
        if line and has_begun and not lines[number - 1].strip() and not line[0].islower():
            return number
        has_begun = has_begun or bool(line)
    return limit


def _without_mail(lines: list[str], is_writer: Callable[[str], bool]) -> list[str]:
    """Nothing shows where a pasted mail ends, unless its lines are marked, so it runs to the next one or a limit."""
    kept = []
    number = theirs_until = 0
    while number < len(lines):
        line, length = lines[number], 0
        if re.search(r"[:：]|--", line):
            ahead = [each.strip() for each in lines[number : number + LINES_AHEAD]]
            if block := header_block(ahead):
                sender, length = block
                is_own = any(is_writer(part.strip(' "')) for part in re.split(r"[<>\[\]]|mailto:", sender) if part)
                theirs_until = 0 if is_own else number + _LONGEST_MAIL
            elif re.match(_FORWARDED, line):
                theirs_until = number + _LONGEST_MAIL
            elif length := attribution_length(ahead):
                is_marked = next(filter(None, ahead[length:]), "").startswith(">")
                if not is_marked and not is_timed(" ".join(ahead[:length])) and "@" not in "".join(ahead[:length]):
                    length = 0  # An essay quotes letters so too.
                elif not is_marked:
                    theirs_until = number + _LONGEST_MAIL
        is_kept = number >= theirs_until and not length and not line.lstrip().startswith(">")
        kept += [line if is_kept else ""] * (length or 1)
        number += length or 1
    return kept
