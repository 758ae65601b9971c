"""Leaves out the secrets that only a table's layout or a chat's order of messages gives away.

Secrets that the words around them announce are for the one who learns the text to find.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import filterfalse

import regex

from keyboard_app.documents.document import Cell, Message, Passage
from keyboard_app.documents.options import ReadOptions
from keyboard_app.language.secrets import mentions_secret

_HEADING_WORDS = 5
# So few words, so few messages after a password is spoken of, may be that password.
_ANSWER_WORDS = _ANSWER_MESSAGES = 3
_LONE_WORDS = 2
_WORD = r"\p{L}[\p{L}\p{M}]*+(?:['’]\p{L}++)*+"


def without_secrets(passages: Iterable[Passage], options: ReadOptions) -> Iterator[Passage]:
    secret_tables: set[int] = set()
    above = ""
    chat = ChatScreen(options)
    for passage in passages:
        if isinstance(passage, Message):
            passage = chat.screened(passage)
        elif isinstance(passage, Cell):
            is_heading = len(passage.split()) <= _HEADING_WORDS
            if mentions_secret(above) or (is_heading and mentions_secret(passage)):
                secret_tables.add(passage.table)
            above = ""
            if passage.table in secret_tables:
                continue
        elif isinstance(passage, str) and passage:
            above = passage
        yield passage


class ChatScreen:
    """Sees everyone's messages in their order, as one person asks for a password and another gives it."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._wary_for = 0
        self._is_announced = False

    def screened(self, message: Message) -> Message:
        text = message.text
        is_answer = self._is_announced or (self._wary_for > 0 and len(text.split()) <= _ANSWER_WORDS)
        mentions = mentions_secret(text)
        self._wary_for = _ANSWER_MESSAGES if mentions else self._wary_for - 1
        self._is_announced = mentions and text.endswith(":")
        if is_answer and not mentions:  # A mention is left for the rules that read on from it.
            return replace(message, text="")
        return replace(message, text="\n".join(filterfalse(self._is_lone_unknown, text.split("\n"))))

    def _is_lone_unknown(self, line: str) -> bool:
        """A password is often sent in a message, or on a line, of its own. A greeting is none."""
        pieces = [piece for piece in line.split() if any(map(str.isalpha, piece))]
        if len(pieces) > _LONE_WORDS or line.endswith(",") or mentions_secret(line):
            return False
        return not all(map(self._options.is_word, regex.findall(_WORD, line)))
