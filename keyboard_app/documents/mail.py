"""Mail: one message (.eml) or a mailbox (.mbox)."""

import codecs
import email
import email.policy
import re
from collections.abc import Callable, Iterator
from email.errors import MessageError
from email.message import EmailMessage
from functools import lru_cache
from typing import Any

from keyboard_app.documents.document import Author, Document, Message, Passage, one_line
from keyboard_app.documents.encoding import without_terminal_codes
from keyboard_app.documents.markup import html_lines
from keyboard_app.documents.options import ReadOptions
from keyboard_app.documents.plain import DocumentError, decoded, too_large, unreadable
from keyboard_app.documents.replies import own_text
from keyboard_app.translation import tr

LARGEST_MESSAGE = 200_000_000

# How Gmail, Apple Mail, Thunderbird, Yahoo, Proton and Outlook mark quotations and signatures.
_NOT_OWN = (
    "blockquote, .gmail_quote, .gmail_attr, .gmail_signature, .moz-cite-prefix, .moz-signature,"
    " .moz-forward-container, .yahoo_quoted, .protonmail_quote, .protonmail_signature_block, #Signature,"
    " #AppleMailSignature, #ms-outlook-mobile-signature"
)
_OUTLOOK_QUOTE = r"<div\b[^<>]{0,200}\bid=\W?(?:x_)?divRplyFwdMsg"  # Starts it, and does not enclose it.
_SEPARATOR = rb"\n(From [^\n]{0,1000}\n)[\w-]{1,200}:"
_LONGEST_SEPARATOR = 1300
_DATED = rb"\d:\d\d.* \d{4}"
_FROM_HEADER = rb"(?im)^From:.*(?:\n[ \t].*)*"
_LONGEST_HEADER = 2000  # The parser's time grows with the square of this.
# Spam often claims to come from the one who gets it.
_SPAM = rb"(?im)^(?:X-Gmail-Labels:.*\bSpam\b|X-Spam-Flag: yes)"

Wanted = Callable[[Author], bool]


@lru_cache(maxsize=256)
def _parsed_header(name: str, value: str) -> Any:
    """The email package parses a header anew each time that it looks at one."""
    return email.policy.default.header_factory(name, value[:_LONGEST_HEADER])


_POLICY = email.policy.default.clone(header_factory=_parsed_header)


def eml_passages(document: Document, wanted: Wanted) -> Iterator[Passage]:
    data = document.data(LARGEST_MESSAGE)
    if length := re.match(rb"(\d{1,12}) *\r?\n", data):  # Apple Mail puts this before it, and its own notes after.
        data = data[length.end() :][: int(length[1])]
    yield _message(data, document.name, wanted, document.options)


def mbox_passages(document: Document, wanted: Wanted) -> Iterator[Passage]:
    for number, data in enumerate(_split(document), 1):
        name = tr("message {number} of {mailbox}", number=number, mailbox=document.name)
        try:
            if len(data) > LARGEST_MESSAGE:
                raise too_large(name, LARGEST_MESSAGE)
            yield _message(data, name, wanted, document.options)
        except DocumentError as error:
            yield error


def _split(document: Document) -> Iterator[bytes]:
    """The standard mailbox module needs a file on disk, and splits at any sentence that starts with "From"."""
    head = document.head().removeprefix(codecs.BOM_UTF8).lstrip()
    if head and not re.match(rb"From [^\r\n]*\r?\n", head):
        raise document.error(tr("it is not a mailbox in mbox format"))
    separator, pending = re.compile(_SEPARATOR), bytearray()
    while chunk := document.stream.read(1 << 20):
        position = max(len(pending) - _LONGEST_SEPARATOR, 0)
        pending += chunk
        while found := separator.search(pending, position):
            position = found.start(1)
            if pending.endswith((b"\n\n", b"\n\r\n"), 0, position) or re.search(_DATED, found[1]):
                yield from _unescaped(pending[:position])
                del pending[:position]
                position = 0
        del pending[LARGEST_MESSAGE + 2 * _LONGEST_SEPARATOR : -_LONGEST_SEPARATOR]
    yield from _unescaped(pending)


def _unescaped(message: bytearray) -> Iterator[bytes]:
    if data := bytes(message).removeprefix(codecs.BOM_UTF8).lstrip():
        yield data.replace(b"\n>From ", b"\nFrom ")


def _message(data: bytes, name: str, wanted: Wanted, options: ReadOptions) -> Message:
    """Only a wanted author's text is worked out: in a mailbox, most is other people's."""
    data = data.removeprefix(codecs.BOM_UTF8).lstrip()
    end = re.search(rb"\n\r?\n", data)
    headers = data[: end.start()] if end else data
    if not re.match(rb"(?:From .*\n)?[!-9;-~]+:", headers):
        raise unreadable(name, tr("it is not a mail message"))
    sender = re.search(_FROM_HEADER, headers)
    try:
        author = sender_of(sender[0][: 2 * _LONGEST_HEADER] if sender else b"")
        if not wanted(author) or re.search(_SPAM, headers):
            return Message(author, "")
        return Message(author, _text(email.message_from_bytes(data, policy=_POLICY), author, name, options))
    # The email package lets these escape on malformed headers.
    except (MessageError, ValueError, LookupError, AttributeError, TypeError, RecursionError) as error:
        raise unreadable(name, tr("it is a damaged mail message")) from error


@lru_cache(maxsize=4096)
def sender_of(header: bytes) -> Author:
    headers = email.message_from_bytes(header, policy=_POLICY)
    senders = headers["From"].addresses if "From" in headers else ()
    if not senders:
        return Author("")
    # An unquoted "Lee, Ann <ann@example.org>" parses as two senders.
    name = ", ".join(sender.display_name or sender.username for sender in senders if not sender.domain)
    last = senders[-1]
    if last.domain:
        name = ", ".join(filter(None, (name, last.display_name)))
    return Author(_header_text(name), _header_text(last.addr_spec).lower() if last.domain else "")


def _header_text(text: str) -> str:
    """The parser leaves unencoded UTF-8 in a header as escaped bytes."""
    return one_line(text.encode("utf-8", "surrogateescape").decode("utf-8", "replace"))


def html_text(html: str, sender: Author, name: str, options: ReadOptions) -> str:
    """What the sender wrote, in a mail that has only HTML."""
    html = re.split(_OUTLOOK_QUOTE, html, maxsplit=1)[0]
    # The mark tells the line that introduces a quotation from one that starts an unmarked one.
    marked = re.sub(r"(?i)<blockquote\b", r"<div>&gt;</div>\g<0>", html)
    return own_text(list(html_lines(marked, name, _NOT_OWN)), sender, options, wrapped=False)


def _text(message: EmailMessage, sender: Author, name: str, options: ReadOptions) -> str:
    if message.get_content_type() in ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime"):
        raise unreadable(name, tr("it is encrypted"))
    for kind in ("plain", "html"):
        body = message.get_body((kind,))
        text = without_terminal_codes(_decoded(body, name, options.language)) if body else ""
        if not text.strip():
            continue
        if text.lstrip().startswith("-----BEGIN PGP MESSAGE-----"):
            raise unreadable(name, tr("it is encrypted"))
        if kind == "html":
            return html_text(text, sender, name, options)
        if body and str(body.get_param("delsp")).lower() == "yes":  # Such lines may break inside a word.
            text = re.sub(r"(?m)(?<!^--) \r?\n(?!>)", "", text)
        return own_text(text.splitlines(), sender, options, wrapped=True)
    return ""


def _decoded(body: email.message.Message, name: str, language: str) -> str:
    data = body.get_payload(decode=True)
    if not isinstance(data, bytes):
        return ""
    charset = body.get_content_charset("us-ascii")
    if charset == "us-ascii" and not re.search(rb"[^\t\r\n -~]", data):
        return data.decode()  # Most mail, for which telling the encoding would take a fifth of the time.
    if charset in ("us-ascii", "unknown-8bit", "x-unknown"):  # These say nothing of bytes past ASCII.
        return decoded(data, name, language)
    try:
        # Mail programs say Latin-1 and mean Windows-1252, which adds curly quotes.
        return data.decode("cp1252" if charset == "iso-8859-1" else charset, "replace")
    except LookupError:
        raise unreadable(name, tr("it is in an unknown character set")) from None
