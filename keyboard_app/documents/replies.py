"""What the sender of a mail wrote: its text without quotations and signature.

Reply-parsing libraries keep only the top of a mail, or cut it at the first "Thanks," or list item.
Here answers below and between quotations are kept, as they are the sender's words too.
"""

import re
from collections.abc import Iterator
from itertools import groupby, islice, takewhile

from keyboard_app.documents.document import Author, one_line
from keyboard_app.documents.mail_quotes import LINES_AHEAD, OPENS_ATTRIBUTION, attribution_length, header_block
from keyboard_app.documents.options import ReadOptions
from keyboard_app.documents.pasted import without_pasted
from keyboard_app.documents.signatures import without_signature
from keyboard_app.language.secrets import mentions_secret

_END = (
    r"(?i)--$|_{20,}$|begin forwarded message:|-----BEGIN PGP SIGNATURE-----|-{2,} ?On .{,300} wrote ?-{2,}"
    r"|\W*(?:original|forwarded) message\W*$|-{3,} ?\w[\w ’']{5,40}-{3,}$"
)
# Some phones run this, and the quotation after it, into the last line of the reply.
_RULE = (
    r"(?i)(?<!-)-{2,}+ ?(?:original|forwarded|reply message|ursprüngliche|weitergeleitete|message|mensaje|messaggio)\b"
    r".{,40}--"
)
# Others run the quotation into the line that introduces it.
_RUN_IN = rf"{OPENS_ATTRIBUTION}(?=.{{,80}}\d:\d\d).{{,200}}(?:wrote|schrieb|a écrit|escribió) ?: ?[^\s>]"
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
_QUOTED_LINES_READ = 12
_ANSWER_WORDS = 8
_WRAPPED_AT = 50  # A shorter line was ended by its writer, not by the mail program.


def own_text(lines: list[str], sender: Author, options: ReadOptions, *, wrapped: bool) -> str:
    """A paragraph a line. `wrapped` says that paragraphs may be spread over lines."""
    lines = [one_line(re.sub(_PICTURE, "", line) if "[" in line else line) for line in lines]
    own = without_pasted(list(_own_lines(lines)), sender.goes_by, is_heading=options.is_heading)
    kept = set(own)
    quoted = islice((line for line in lines if line and line not in kept), _QUOTED_LINES_READ)
    if any(map(mentions_secret, quoted)):  # The reply may give the password that was asked for.
        own = [line if len(line.split()) > _ANSWER_WORDS or mentions_secret(line) else "" for line in own]
    paragraphs = _unwrapped(own) if wrapped else filter(None, own)
    before_notice = takewhile(lambda paragraph: not re.match(_LEGAL_NOTICE, paragraph), paragraphs)
    return "\n".join(without_signature("\n".join(before_notice).splitlines(), sender))


def _own_lines(lines: list[str]) -> Iterator[str]:
    number = 0
    while number < len(lines):
        line = lines[number]
        if not line or line.startswith(">"):
            yield ""
            number += 1
            continue
        if rule := "--" in line and re.search(_RULE, line):
            yield re.sub(rf"{_PHONE_SIGNATURE}$", "", line[: rule.start()]).strip()
            return
        ahead = lines[number : number + LINES_AHEAD]
        if re.match(_END, line) or header_block(ahead):
            return
        length = attribution_length(ahead, in_mail=True)
        if not length and re.match(_RUN_IN, _with_next(ahead)):
            return
        if length:
            following = next(filter(None, lines[number + length : number + length + 5]), "")
            if not following.startswith(">"):
                return  # The quotation is not marked, so it runs to the end.
        yield "" if length or re.fullmatch(_PHONE_SIGNATURE, line) else line
        number += length or 1


def _with_next(lines: list[str]) -> str:
    """The first line, and the second if it may be the wrapped rest of it."""
    is_wrapped = len(lines[0]) >= _WRAPPED_AT and lines[1:] and not re.match(OPENS_ATTRIBUTION, lines[1])
    return " ".join(lines[: 2 if is_wrapped else 1])


def _unwrapped(lines: list[str]) -> Iterator[str]:
    for has_text, group in groupby(lines, bool):
        if has_text:
            parts: list[str] = []
            for line in group:
                if parts:
                    runs_on = len(parts[-1]) >= _WRAPPED_AT or line[0].islower()
                    parts.append(" " if runs_on and not re.match(r"[-*•] |\d+[.)] ", line) else "\n")
                parts.append(line)
            yield "".join(parts)
