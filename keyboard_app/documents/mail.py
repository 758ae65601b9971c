"""Mail: one message (.eml) or a mailbox (.mbox)."""

import codecs
import email
import email.policy
import re
from collections.abc import Callable, Iterator
from email.errors import MessageError
from email.message import EmailMessage

from keyboard_app.documents.document import Author, Document, Message, Passage, one_line
from keyboard_app.documents.markup import html_lines
from keyboard_app.documents.plain import DocumentError, encoding_of, too_large, unreadable
from keyboard_app.documents.replies import own_text

LARGEST_MESSAGE = 200_000_000

# How Gmail, Apple Mail, Thunderbird, Yahoo, Proton and Outlook mark quotations and signatures.
_NOT_OWN = (
    "blockquote, .gmail_quote, .gmail_attr, .gmail_signature, .moz-cite-prefix, .moz-signature,"
    " .moz-forward-container, .yahoo_quoted, .protonmail_quote, .protonmail_signature_block, #Signature,"
    " #AppleMailSignature, #ms-outlook-mobile-signature, #divRplyFwdMsg, #divRplyFwdMsg ~ *"
)
_DATED = rb"\d:\d\d.* \d{4}"

Wanted = Callable[[Author], bool]


def eml_passages(document: Document, wanted: Wanted) -> Iterator[Passage]:
    yield _message(document.data(LARGEST_MESSAGE), document.name, wanted)


def mbox_passages(document: Document, wanted: Wanted) -> Iterator[Passage]:
    for number, data in enumerate(_split(document), 1):
        name = f"message {number} of {document.name}"
        try:
            yield too_large(name, LARGEST_MESSAGE) if len(data) > LARGEST_MESSAGE else _message(data, name, wanted)
        except DocumentError as error:
            yield error


def _split(document: Document) -> Iterator[bytes]:
    """The standard mailbox module needs a file on disk, and splits at any sentence that starts with "From"."""
    head = document.head().removeprefix(codecs.BOM_UTF8).lstrip()
    if head and not re.match(rb"From [^\r\n]*\r?\n", head):
        raise document.error("it is not a mailbox in mbox format")
    header = re.compile(rb"[\w-]+:")
    message = bytearray()
    before, line = b"", document.stream.readline(1 << 20).removeprefix(codecs.BOM_UTF8)
    while line:
        after = document.stream.readline(1 << 20)
        if line.startswith(b"From ") and header.match(after) and (not before.strip() or re.search(_DATED, line)):
            if message.strip():
                yield bytes(message)
            message.clear()
        elif len(message) <= LARGEST_MESSAGE:
            message += line[1:] if line.startswith(b">From ") else line
        before, line = line, after
    if message.strip():
        yield bytes(message)


def _message(data: bytes, name: str, wanted: Wanted) -> Message:
    """Only a wanted author's text is worked out: in a mailbox, most is other people's."""
    data = data.removeprefix(codecs.BOM_UTF8).lstrip()
    try:
        headers = email.message_from_bytes(re.split(rb"\n\r?\n", data, maxsplit=1)[0], policy=email.policy.default)
        if not headers.keys():
            raise unreadable(name, "it is not a mail message")
        author = _sender(headers)
        if not wanted(author):
            return Message(author, "")
        return Message(author, _text(email.message_from_bytes(data, policy=email.policy.default), name))
    # The email package lets these escape on malformed headers.
    except (MessageError, ValueError, LookupError, AttributeError, TypeError, RecursionError) as error:
        raise unreadable(name, "it is a damaged mail message") from error


def _sender(headers: EmailMessage) -> Author:
    senders = headers["From"].addresses if "From" in headers else ()
    if not senders:
        return Author("unknown")
    # An unquoted "Lee, Ann <ann@example.org>" parses as two senders.
    name = ", ".join(sender.display_name or sender.username for sender in senders if not sender.domain)
    last = senders[-1]
    if last.domain:
        name = ", ".join(filter(None, (name, last.display_name)))
    return Author(_header_text(name), _header_text(last.addr_spec).lower() if last.domain else "")


def _header_text(text: str) -> str:
    """The parser leaves unencoded UTF-8 in a header as escaped bytes."""
    return one_line(text.encode("utf-8", "surrogateescape").decode("utf-8", "replace"))


def _text(message: EmailMessage, name: str) -> str:
    if message.get_content_type() in ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime"):
        raise unreadable(name, "it is encrypted")
    for kind in ("plain", "html"):
        body = message.get_body((kind,))
        text = _decoded(body, name) if body else ""
        if not text.strip():
            continue
        if text.lstrip().startswith("-----BEGIN PGP MESSAGE-----"):
            raise unreadable(name, "it is encrypted")
        if kind == "html":
            # The mark tells the line that introduces a quotation from one that starts an unmarked one.
            marked = re.sub(r"(?i)<blockquote\b", r"<div>&gt;</div>\g<0>", text)
            return own_text(list(html_lines(marked, _NOT_OWN)), wrapped=False)
        if body and str(body.get_param("delsp")).lower() == "yes":  # Such lines may break inside a word.
            text = re.sub(r"(?m)(?<!^--) \r?\n(?!>)", "", text)
        return own_text(text.splitlines(), wrapped=True)
    return ""


def _decoded(body: email.message.Message, name: str) -> str:
    data = body.get_payload(decode=True)
    if not isinstance(data, bytes):
        return ""
    charset = body.get_content_charset("us-ascii")
    if charset in ("us-ascii", "unknown-8bit", "x-unknown"):  # These say nothing of bytes past ASCII.
        charset = encoding_of(data, name)
    try:
        # Mail programs say Latin-1 and mean Windows-1252, which adds curly quotes.
        return data.decode("cp1252" if charset == "iso-8859-1" else charset, "replace")
    except LookupError:
        raise unreadable(name, "it is in an unknown character set") from None
