"""One message in Outlook's own format (.msg)."""

import io
from collections.abc import Iterator

from keyboard_app.documents.document import Author, Document, Message, one_line
from keyboard_app.documents.mail import LARGEST_MESSAGE, html_text, sender_of
from keyboard_app.documents.replies import own_text
from keyboard_app.translation import tr


def msg_messages(document: Document) -> Iterator[Message]:
    import oxmsg
    from oxmsg.domain import constants

    data = document.data(LARGEST_MESSAGE)
    try:
        message = oxmsg.Message.load(io.BytesIO(data))
        name, smtp, other = (
            (message.properties.str_prop_value(key) or "").rstrip("\0")
            for key in (
                constants.PID_SENDER_NAME,
                constants.PID_SENDER_SMTP_ADDRESS,
                constants.PID_SENDER_EMAIL_ADDRESS,
            )
        )
        # Exchange gives its own kind of address, without an "@".
        address = smtp or (other if "@" in other else "")
        author = (
            Author(one_line(name), one_line(address).lower())
            if name or address
            else sender_of(f"From: {message.sender or ''}".encode())
        )
        plain = (message.body or "").rstrip("\0")
        html = "" if plain.strip() else message.html_body or ""
    except Exception as error:  # The library checks nothing, so damage shows as any kind of error.
        raise document.error(tr("it is damaged, or not an Outlook message")) from error
    if not plain.strip() and not html:
        raise document.error(tr("it has no plain or HTML text, so save it as .eml first"))
    if html:
        yield Message(author, html_text(html, author, document.name, document.options))
    else:
        yield Message(author, own_text(plain.splitlines(), author, document.options, wrapped=True))
