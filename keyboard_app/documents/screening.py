"""Leaves out the secrets that only a table's layout or a chat's order of messages gives away.

Secrets that the words around them announce are for the one who learns the text to find.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import filterfalse, islice, takewhile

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
        self._recent: deque[Message] = deque(maxlen=_ANSWER_MESSAGES)
        # Judging is slow, so a message is judged only once a possible answer follows it.
        self._mentions_secret = lru_cache(maxsize=2 * _ANSWER_MESSAGES)(mentions_secret)

    def screened(self, message: Message) -> Message:
        lines = [] if self._is_answer(message) else message.text.split("\n")
        self._recent.append(message)
        return Message(message.author, "\n".join(filterfalse(self._is_lone_unknown, lines)))

    def _is_answer(self, message: Message) -> bool:
        """One that itself mentions a secret is left for the rules that read on from it."""
        earlier = list(self._recent)
        if len(message.text.split(None, _ANSWER_WORDS)) > _ANSWER_WORDS:
            # A longer one answers only what others have just said, or a colon.
            answered = list(takewhile(lambda each: each.author != message.author, reversed(earlier)))
            earlier = answered + [each for each in earlier[-1:] if each.text.endswith(":")]
        return any(self._mentions_secret(each.text) for each in earlier) and not self._mentions_secret(message.text)

    def _is_lone_unknown(self, line: str) -> bool:
        """A password is often sent in a message, or on a line, of its own. A greeting is none."""
        pieces = (piece for piece in line.split() if any(map(str.isalpha, piece)))
        if line.endswith(",") or next(islice(pieces, _LONE_WORDS, None), None):
            return False
        return not all(map(self._options.is_word, regex.findall(_WORD, line))) and not mentions_secret(line)
