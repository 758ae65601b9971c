"""What the sender of a mail wrote: its text without quotations and signature.

Reply-parsing libraries keep only the top of a mail, or cut it at the first "Thanks," or list item.
Here answers below and between quotations are kept, as they are the sender's words too.
"""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile

from keyboard_app.documents.document import one_line

_WROTE = r"(?i)\b(?:wrote|writes|schrieb|a écrit|escribió|ha scritto|escreveu|schreef|skrev|napisał|napsal|пишет)\b"
_OPENS_ATTRIBUTION = r"(?:On|Am|Le|El|Il|Em|Op|Den|W dniu|Dne) "
_FROM = r"\*?(?:From|Von|De|Da|Van|Från|Fra|Od) ?:"
_NEXT_HEADER = r"\*?(?:Sent|Date|To|Subject|Gesendet|Datum|An|Envoyé|À|Enviado(?: el)?|Fecha|Para|Inviato|Verzonden) ?:"
_END = (
    r"(?i)--$|_{20,}$|begin forwarded message:|-----BEGIN PGP SIGNATURE-----|-{2,} ?On .{,300} wrote ?-{2,}"
    r"|\W*(?:original|forwarded) message\W*$"
)
# Some phones run this, and the quotation after it, into the last line of the reply.
_RULE = (
    r"(?i)(?<!-)-{2,}+ ?(?:original|forwarded|reply message|ursprüngliche|weitergeleitete|message|mensaje|messaggio)\b"
    r".{,40}--"
)
# Others run the quotation into the line that introduces it.
_RUN_IN = rf"{_OPENS_ATTRIBUTION}(?=.{{,80}}\d:\d\d).{{,200}}(?:wrote|schrieb|a écrit|escribió) ?: ?[^\s>]"
_LEGAL_NOTICE = (
    r"(?i)(?=.{,80}\b(?:this|the) (?:e-?mail|message|communication|transmission|information)\b)"
    r"(?=.{,400}\b(?:confidential|privileged))"
    r".{,600}\b(?:intended (?:solely|only|recipient|for the)|addressee|received (?:it|this \S+) in error)"
)
_PICTURE = r"\[(?:image|cid):[^\[\]]{,200}\]"
_PHONE_SIGNATURE = (
    r"(?:Sent from (?:my|Mail|Outlook|Yahoo)|Get Outlook for|Von meinem .{1,30} gesendet|Envoyé de mon"
    r"|Enviado desde mi|Inviato da)\b[^,]{0,40}"
)
_LONGEST_ATTRIBUTION = 300
_WRAPPED_AT = 50  # A shorter line was ended by its writer, not by the mail program.


def own_text(lines: list[str], *, wrapped: bool) -> str:
    """A paragraph a line. `wrapped` says that paragraphs may be spread over lines."""
    own = _own_lines([one_line(re.sub(_PICTURE, "", line)) for line in lines])
    paragraphs = _unwrapped(own) if wrapped else filter(None, own)
    return "\n".join(takewhile(lambda paragraph: not re.match(_LEGAL_NOTICE, paragraph), paragraphs))


def _own_lines(lines: list[str]) -> Iterator[str]:
    number = 0
    while number < len(lines):
        line = lines[number]
        if line.startswith(">"):
            yield ""
            number += 1
            continue
        if rule := re.search(_RULE, line):
            yield re.sub(rf"{_PHONE_SIGNATURE}$", "", line[: rule.start()]).strip()
            return
        ahead = lines[number : number + 5]
        if re.match(_END, line) or _starts_headers(ahead):
            return
        length = _attribution_length(ahead)
        if not length and re.match(_RUN_IN, _with_next(ahead)):
            return
        if length:
            following = next(filter(None, lines[number + length : number + length + 5]), "")
            if not following.startswith(">"):
                return  # The quotation is not marked, so it runs to the end.
        yield "" if length or re.fullmatch(_PHONE_SIGNATURE, line) else line
        number += length or 1


def _starts_headers(lines: list[str]) -> bool:
    """The sender's line may be wrapped, or have an empty one after it."""
    return bool(re.match(_FROM, lines[0])) and any(re.match(_NEXT_HEADER, line) for line in lines[1:4])


def _with_next(lines: list[str]) -> str:
    """The first line, and the second if it may be the wrapped rest of it."""
    is_wrapped = len(lines[0]) >= _WRAPPED_AT and lines[1:] and not re.match(_OPENS_ATTRIBUTION, lines[1])
    return " ".join(lines[: 2 if is_wrapped else 1])


def _attribution_length(lines: list[str]) -> int:
    """How many lines "On Monday, Ann wrote:" takes up at the start of these, or 0."""
    if not lines[0]:
        return 0
    opens = re.match(_OPENS_ATTRIBUTION, lines[0])
    for length in (1, 2, 3) if opens else (1,):
        text = " ".join(lines[:length])
        if len(text) > _LONGEST_ATTRIBUTION or not text.endswith(":"):
            continue
        if not all(line and not re.match(f">.|{_OPENS_ATTRIBUTION}", line) for line in lines[1:length]):
            continue
        wrote, address = re.search(_WROTE, text), re.search(r"<\s?\S+@\S+>", text)
        above_quotation = any(line.startswith(">") for line in lines[length : length + 2])
        if (wrote and (above_quotation or address or (opens and re.search(r"\d", text)))) or (
            address and above_quotation
        ):
            return length
    return 0


def _unwrapped(lines: Iterator[str]) -> Iterator[str]:
    for has_text, group in groupby(lines, bool):
        if has_text:
            parts: list[str] = []
            for line in group:
                if parts:
                    runs_on = len(parts[-1]) >= _WRAPPED_AT or line[0].islower()
                    parts.append(" " if runs_on and not re.match(r"[-*•] |\d+[.)] ", line) else "\n")
                parts.append(line)
            yield "".join(parts)
