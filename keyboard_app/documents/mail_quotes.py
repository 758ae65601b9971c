"""Recognises how mail programs introduce a quoted mail. They do so in every language, so shape counts most."""

import re
from collections.abc import Sequence

LINES_AHEAD = 12  # All that the functions here look at.

_WROTE = (
    r"(?i)\b(?:wrote|writes|schrieb|a écrit|escribió|ha scritto|escreveu|schreef|geschreven|skrev|kirjoitti|napisał"
    r"|pisze|napsal|a scris|írta|yazdı|έγραψε|пишет|написал)\b"
)
OPENS_ATTRIBUTION = r"(?:On|Am|Le|El|Il|Em|Op|Den|W dniu|Dne) "
_LONGEST_ATTRIBUTION = 300
_HEADER = re.compile(
    r"[\s*\u200e\u200f\u202a-\u202e]*+(?P<label>[^\W\d_][^\d:：,!?]{0,24})[:：](?!//)[\s*]*(?P<value>.*)"
)
# A block that is short, or lacks a date, is known only by its first word.
_FROM = frozenset("from von de da van från fra od от від kimden lähettäjä feladó από".split())
# Minutes, an invitation or a CV may have the shape of a header, but no header has these.
_NOT_IN_HEADERS = frozenset(
    """place where when venue location present address phone tel telephone mobile ort wo wann adresse telefon lieu où
    quand téléphone lugar dónde cuándo dirección teléfono""".split()
)
_ADDRESS = r"[\w.+-]@[\w-]+\.\w"
_YEAR = r"(?<!\d)(?:19|20|25|14)\d\d(?!\d)|\d[./-]\d\d?[./-]\d"  # Thai and Persian years too.
_TIME = r"\d:\d\d|(?<![\d.])\d\d?[.h]\d\d(?![.\d]\d)"


def header_block(lines: Sequence[str]) -> tuple[str, int] | None:
    """The sender and the number of lines, if these start with "From:", "Sent:", "To:" and so on."""
    first = _HEADER.match(lines[0])
    if not first:
        return None
    sender, labels, values, length = first["value"], {first["label"]}, [], 1
    for number, line in enumerate(lines[1:LINES_AHEAD], 1):
        header = _HEADER.match(line)
        if header and header["label"] not in labels:
            labels.add(header["label"])
            values.append(header["value"])
            length = number + 1
        elif header or number - length >= 2:  # A header may be wrapped, and have an empty line after it.
            break
    if re.search(_ADDRESS, sender):
        has_shape = len(values) >= 2 and any(re.search(f"{_YEAR}|{_TIME}|{_ADDRESS}", value) for value in values)
    else:  # An invitation has three such lines: what, where and when.
        has_shape = len(values) >= 3 and not re.search(_YEAR, sender) and any(map(is_timed, values))
    has_shape = has_shape and _NOT_IN_HEADERS.isdisjoint(label.strip(" *.").lower() for label in labels)
    is_period = len(values) == 1 and re.search(r"\d", sender) and "@" not in sender  # "From: 1 May", "To: 5 May".
    says_from = values and not is_period and first["label"].strip(" *").lower() in _FROM
    return (sender, length) if has_shape or says_from else None


def attribution_length(lines: Sequence[str], *, in_mail: bool = False) -> int:
    """How many lines "On Monday, Ann wrote:" takes up at the start of these, or 0."""
    if not lines[0] or not any(line.endswith(":") for line in lines[:3]):
        return 0
    opens = re.match(OPENS_ATTRIBUTION, lines[0])
    for length in (1, 2, 3) if opens or is_timed(lines[0]) else (1,):
        text = " ".join(lines[:length])
        if len(text) > _LONGEST_ATTRIBUTION or not text.endswith(":"):
            continue
        if not all(line and not re.match(f">.|{OPENS_ATTRIBUTION}", line) for line in lines[1:length]):
            continue
        wrote, address = re.search(_WROTE, text), re.search(_ADDRESS, text)
        above_quotation = any(line.startswith(">") for line in lines[length : length + 2])
        signs = [wrote, address, above_quotation, is_timed(text)]
        # In a mail, a date and a time stand in for a verb of a language that is not listed.
        is_dated = in_mail and length == 1 and is_timed(text)
        if sum(map(bool, signs)) >= 2 or is_dated or (wrote and opens and re.search(r"\d", text)):
            return length
    return 0


def is_timed(text: str) -> bool:
    return bool(re.search(_TIME, text) and re.search(_YEAR, text))
