"""Chats as apps other than WhatsApp export them: in JSON, as web pages, or in XML."""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import orjson

from keyboard_app.documents.document import OWNER, Author, Document, Message, one_line
from keyboard_app.documents.markup import LARGEST_HTML, Page
from keyboard_app.documents.pasted import chat_message
from keyboard_app.documents.plain import lines_of
from keyboard_app.translation import tr

LARGEST_JSON = 200_000_000

# What Messenger and Instagram write in the name of whoever did it.
_NOTICE = (
    r"(?i)(?:.{1,80} )?(?:sent an attachment|reacted \S+ to your message|liked a message|unsent a message"
    r"|missed (?:your|a) (?:video )?call(?: from .*)?|named the group .*|changed the (?:group photo|theme.*))\.?"
)
# For a message, its sender, its text, and whatever in the text is not the sender's.
_TELEGRAM_PAGE = ".message.default > .body", ".from_name", ".text", "blockquote, pre"
_META_PAGE = "._a6-g", "._a6-h", "._a6-p", "ul, ._a6-p > div > div > div"
_TEXT_MESSAGE = r"<(sms|mms|part)\s((?:[^<>\"']++|\"[^\"]*+\"|'[^']*+')*+)>"
_ATTRIBUTE = r"(\w++)=(?:\"([^\"]*+)\"|'([^']*+)')"
_SENT = "2"


def json_chat_messages(document: Document) -> Iterator[Message]:
    """Telegram, Messenger, Instagram and Google Chat."""
    try:
        export = orjson.loads(document.text(LARGEST_JSON))
    except orjson.JSONDecodeError:
        raise document.error(tr("it is damaged or incomplete")) from None
    for chat in (export, *_objects(_field(export, "chats", dict), "list")):
        messages = _objects(chat, "messages")
        newest_first = any("sender_name" in message for message in messages)
        for message in reversed(messages) if newest_first else messages:
            author, text = _json_message(message)
            if author.name and text.strip() and not re.fullmatch(_NOTICE, text):
                yield chat_message(author, text)


def page_chat_messages(document: Document) -> Iterator[Message]:
    """Telegram, Messenger and Instagram. Telegram names the sender only when it changes."""
    html_text = document.text(LARGEST_HTML)
    is_telegram = 'class="message default' in html_text
    message, sender, words, not_own = _TELEGRAM_PAGE if is_telegram else _META_PAGE
    page = Page(html_text, document.name, f"{not_own}, {message}")
    name, nodes = "", page.tree.css(message)
    for node in nodes if is_telegram else reversed(nodes):
        name = name if is_telegram else ""
        # Only its own children: a forwarded message has a sender and a text too, further in.
        for child in node.iter():
            classes = [f".{each}" for each in (child.attributes.get("class") or "").split()]
            if sender in classes:
                name = one_line(child.text(deep=False))
            elif words in classes and name:
                text = "\n".join(page.lines(child))
                if text and not re.fullmatch(_NOTICE, text):
                    yield chat_message(Author(name), text)


def text_messages(document: Document) -> Iterator[Message]:
    """Android's SMS Backup & Restore. XML parsers refuse it, as it writes an emoji as two halves."""
    author = Author("")
    for line in lines_of(document.blocks(), document.name):
        for tag, attributes in re.findall(_TEXT_MESSAGE, line):
            fields = {name: double or single for name, double, single in re.findall(_ATTRIBUTE, attributes)}
            if tag != "part":
                is_sent = fields.get("type" if tag == "sms" else "msg_box") == _SENT
                author = OWNER if is_sent else Author(one_line(_unescaped(fields.get("contact_name", ""))))
            text = fields.get("text") if fields.get("ct") == "text/plain" else fields.get("body")
            if text and text != "null":
                yield chat_message(author, _unescaped(text))


def _json_message(message: dict[str, Any]) -> tuple[Author, str]:
    if "sender_name" in message:
        name, text = (_repaired(_field(message, key, str)) for key in ("sender_name", "content"))
        return Author(one_line(name)), "" if "call_duration" in message else text
    creator = _field(message, "creator", dict)
    name = _field(message, "from", str) or _field(message, "senderName", str) or _field(creator, "name", str)
    # Telegram gives a text with any formatting as a list of strings and objects.
    parts = _field(message, "text", list) or [_field(message, "text", str)]
    own = (part for part in parts if _field(part, "type", str) not in ("blockquote", "pre"))
    text = "".join(part if isinstance(part, str) else _field(part, "text", str) for part in own)
    author = Author(one_line(name), one_line(_field(creator, "email", str)))
    return author, "" if "forwarded_from" in message else text


def _field(value: object, key: str, kind: type) -> Any:
    """An empty one of its kind if it is missing, or of another kind."""
    return value[key] if isinstance(value, dict) and isinstance(value.get(key), kind) else kind()


def _objects(value: object, key: str) -> list[dict[str, Any]]:
    return [each for each in _field(value, key, list) if isinstance(each, dict)]


def _repaired(text: str) -> str:
    """Meta writes each byte of UTF-8 as a character."""
    with suppress(UnicodeError):
        return text.encode("latin-1").decode()
    return text


def _unescaped(text: str) -> str:
    """Numbers too long to be a character go, and so do the halves of an emoji."""
    return html.unescape(re.sub(r"&#\d{8,};?", "", text)).replace("\ufffd", "")
