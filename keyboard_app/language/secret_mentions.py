"""Judges one line: whether it speaks of a secret, and whether it may hold one that another line spoke of."""

import re
from functools import cached_property

from keyboard_app.language.secret_labels import Kind, Label, find_labels, label_index, split_tokens

_SIGNS = frozenset(":=–>→")
_QUOTES = frozenset("\"“„«‘'`")
_OPENERS = _SIGNS | frozenset("-{[(|?؟")
_SPACED_DASH = re.compile(r"(?<!\S)[-–—]+(?!\S)")
_SENTENCE_END = re.compile(r"[.!?…।۔؟][\"'”’»)\]]*$")
_LIST_ITEM = re.compile(r"[-*+•◦▪‣]\s|\(?(?:\d{1,3}|[a-z])[.)]\s")
_TABLE_ROW = re.compile(r"[\t|]|\w\"?[,;]\"?[^\W\d]")
_CELL_BORDER = re.compile(r"[\t|,;]|\s\s")
_COMMAND_OPTION = re.compile(r"(?<!\S)(?:-[a-zA-Z]|--[a-z][a-z-]*)(?!\S)")
# "ann / walrus" and "ann@example.org walrus", at the end of a line.
_NAME_AND_PASSWORD = re.compile(r"(?:\S [/|] |@[\w.-]+\w[,;:]? (?:[-–/|] )?)[^\s/]{3,}[^\s.!?]$")

# In words.
_SHORTEST_SENTENCE = 3
_SHORT_LINE = 4
_LONGEST_ENTRY = 7
_LONGEST_ANSWER = 12
_LONGEST_VALUE = 3
_LONGEST_EVERYDAY_CELL = 2
# In tokens, from a label to its sign or verb: "code Netflix:" and "code for the new back door is".
_NEAR = 2
_FAR = 8
_SHORTEST_VALUE_LETTERS = 4
_LONGEST_PARTICLE_LETTERS = 2
_COMMON_SHARE_OF_SENTENCE = 1 / 3


def is_common(word: str) -> bool:
    return len(word) <= _LONGEST_PARTICLE_LETTERS or word in label_index().words[Kind.COMMON]


class Line:
    def __init__(self, text: str) -> None:
        self.text = text.strip()
        self._tokens = split_tokens(_SPACED_DASH.sub("–", self.text))
        self._has_capital_pin = "PIN" in text
        self._words = [token for token in self._tokens if token[0].isalpha()]
        verbs, self._prepositions = label_index().words[Kind.IS], label_index().words[Kind.FOR]
        # "On" is a verb in Finnish, and "to" in Polish.
        self._verbs, self._weak_verbs = verbs - self._prepositions, verbs & self._prepositions

    @cached_property
    def labels(self) -> list[Label]:
        """Those that name a secret here."""
        found = find_labels(self._tokens)
        return [label for label in found if label.kind is Kind.SECRET or self._names_secret(label, found)]

    def mentions_secret(self) -> bool:
        return bool(self.labels)

    def is_sign_in(self) -> bool:
        """Whether it has the form of a name and its password, or of a command, which may take one with no label."""
        is_pair = len(self.text.split()) <= _LONGEST_ENTRY and _NAME_AND_PASSWORD.search(self.text)
        is_command = _COMMAND_OPTION.search(self.text) and not self.is_finished()
        return bool(is_pair or is_command)

    def is_finished(self) -> bool:
        return _SENTENCE_END.search(self.text) is not None

    def is_short(self) -> bool:
        return len(self._words) <= _SHORT_LINE

    def gives_secret(self) -> bool:
        """Whether a value follows its last label, so that the secret is not still to come."""
        after = range(max(label.end for label in self.labels), len(self._tokens))
        return not self.leads_on() and any(
            self._is_value(place + 1)
            for place in after
            if self._tokens[place] in _SIGNS or self._tokens[place] in self._verbs
        )

    def leads_on(self) -> bool:
        """Whether it is a heading or a question, or breaks off where the secret would stand."""
        last = next((token for token in reversed(self._tokens) if token not in "*_"), "")
        ends_in_label = not any(map(str.isalpha, self._tokens[max(label.end for label in self.labels) :]))
        is_link = last in self._verbs or last in self._prepositions
        return last in _OPENERS or is_link or (ends_in_label and self.is_short())

    def may_head_list(self) -> bool:
        is_sure = any(label.kind is Kind.SECRET for label in self.labels)
        return is_sure and self.leads_on() and not self.is_finished() and self._tokens[-1] not in self._verbs

    def is_whole_sentence(self) -> bool:
        return self.text[:1].isupper() and self.is_finished() and not self.is_short()

    def may_be_answer(self) -> bool:
        return len(self._words) <= _LONGEST_ENTRY

    def is_entry(self) -> bool:
        """Whether it is a row, an item or a few loose words rather than an ordinary sentence."""
        if len(self._words) < _SHORTEST_SENTENCE or _LIST_ITEM.match(self.text) or _TABLE_ROW.search(self.text):
            return True
        if len(self._words) <= _LONGEST_ANSWER and any(
            (token in _SIGNS or token in self._verbs) and self._is_value(place + 1)
            for place, token in enumerate(self._tokens)
        ):
            return True
        if self.is_finished() or len(self._words) > _LONGEST_ANSWER:
            return False
        if not _SIGNS.isdisjoint(self._tokens) or self.text.count(",") > 1:
            return True
        return self.may_be_answer() and sum(map(is_common, self._words)) < _COMMON_SHARE_OF_SENTENCE * len(self._words)

    def _names_secret(self, label: Label, others: list[Label]) -> bool:
        """For words such as "code" and "key", which mostly mean something else."""
        if self._is_announced(label) or self._is_heading(label):
            return True
        # As in "user ann pass walrus".
        if self.may_be_answer() and not self.is_finished() and len({other.start for other in others}) > 1:
            return True
        if label.kind is not Kind.CODE:
            return False
        before, after = (
            self._tokens[max(label.start - _SHORT_LINE, 0) : label.start],
            self._tokens[label.end : label.end + 1],
        )
        ends_short_line = not "".join(after).isalpha() and len(self._words) <= _LONGEST_ANSWER
        return (
            (self._tokens[label.start] == "pin" and self._has_capital_pin)
            or "".join(after).isdigit()
            or (self._is_value(label.end) and self._tokens[label.end + 1 : label.end + 2] in ([], ["."], ["!"]))
            or (ends_short_line and not self._verbs.isdisjoint(before))  # "walrus is the code"
            or after == ["?"]
        )

    def _is_announced(self, label: Label) -> bool:
        """As in "key: …", "token 'walrus'", "admin/walrus" and "the code for the shed is walrus"."""
        following = self._tokens[label.end : label.end + _FAR]
        if not following:
            return False
        if following[0] == "/" and self.is_short():
            return True
        if following[0] in _QUOTES and self._is_value(label.end + 1) and self._ends_soon(label.end + 1):
            return True
        is_code = label.kind is Kind.CODE
        if following[0] in self._prepositions or (is_code and len(self._words) <= _LONGEST_ANSWER):
            reach = _FAR
        else:
            reach = _NEAR if is_code or self.may_be_answer() else 1
        for place, token in enumerate(following[:reach], label.end + 1):
            if token in _SIGNS:
                return True
            if token in self._verbs:
                place += place < len(self._tokens) and self._tokens[place] in self._verbs  # "is now"
                is_open = place == len(self._tokens) or self._tokens[place] in _SIGNS
                return is_open or (self._is_value(place) and (is_code or self._ends_soon(place)))
            if token in self._weak_verbs and self._is_value(place) and self._ends_soon(place):
                return True
            if token in ",.;!?":
                break
        return False

    def _is_heading(self, label: Label) -> bool:
        """A short line, or a row of short cells. An everyday word must open a cell of one or two words."""
        if self._cells is None:
            return False
        return label.kind is Kind.CODE or self._tokens[label.start] in self._cell_openers

    @cached_property
    def _cell_openers(self) -> set[str]:
        return {cell[0] for cell in self._cells or () if 0 < len(cell) <= _LONGEST_EVERYDAY_CELL}

    @cached_property
    def _cells(self) -> list[list[str]] | None:
        if self.is_finished() and len(self._words) >= _SHORTEST_SENTENCE:
            return None
        cells = [[token for token in split_tokens(cell) if token.isalpha()] for cell in _CELL_BORDER.split(self.text)]
        return cells if all(len(cell) <= _SHORT_LINE for cell in cells) else None

    def _is_value(self, place: int) -> bool:
        token = self._tokens[place] if place < len(self._tokens) else ""
        is_word = len(token) >= _SHORTEST_VALUE_LETTERS and not is_common(token)
        return is_word or token.isdigit() or token in _QUOTES

    def _ends_soon(self, place: int) -> bool:
        """Whether the clause ends within the length of a value."""
        following = self._tokens[place : place + _LONGEST_VALUE + 1]
        return len(following) <= _LONGEST_VALUE or not all(map(str.isalpha, following))
