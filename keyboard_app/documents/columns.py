"""Chooses the columns that hold the text and its author, in a table or in JSON records."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from keyboard_app.documents.document import Author, Document, listed, one_line
from keyboard_app.documents.plain import DocumentError
from keyboard_app.language.secrets import mentions_secret
from keyboard_app.translation import tr, tr_count

_OBVIOUS = "text body message content comment msg nachricht texte texto mensaje tekst meddelande текст".split()
# The likelier first. Each may have "name" after it.
_SENDERS = """sender from author speaker user nick screen display poster writer who role absender von autor verfasser
    benutzer expéditeur auteur de utilisateur remitente usuario mittente autore remetente afzender van avsändare från
    författare afsender avsender fra forfatter lähettäjä nadawca od odesílatel
    отправитель автор от gönderen yazar""".split()
_LONGEST_LABEL = 50


def column_key(name: str) -> str:
    return one_line(name.replace("_", " ")).casefold()


def named_column(names: Collection[str], wanted: str) -> str | None:
    """The column asked for, or else the obvious one."""
    if wanted and wanted in names:
        return wanted
    keys = [column_key(wanted)] if wanted else _OBVIOUS
    return next((name for key in keys for name in names if column_key(name) == key), None)


def sender_columns(names: Collection[str], *, or_name: bool = False) -> list[str]:
    """The likeliest first. A plain "Name" may be anything's, so it counts only if a person is sought."""
    keys = {name: re.sub(r"\W", "", column_key(name)) for name in names}
    wanted = [key for word in _SENDERS for key in (f"{word}name", word)] + (["name"] if or_name else [])
    return sorted((name for name in keys if keys[name] in wanted), key=lambda name: wanted.index(keys[name]))


def is_chat_header(names: Collection[str]) -> bool:
    return bool(named_column(names, "") and sender_columns(names, or_name=True))


def author_in(cell: str) -> Author:
    both = re.fullmatch(r'"?([^<>"]*)"? ?<([^<>@]+@[^<>]+)>', one_line(cell))
    return Author(both[1].strip(), both[2].lower()) if both else Author(one_line(cell))


def no_sender(document: Document, names: Collection[str]) -> DocumentError:
    cause = tr(
        'an author was chosen, but none of its columns {columns} is known to name one, as "Author" or "Sender" would',
        columns=listed(filter(str.strip, names)),
    )
    return document.error(cause)


def no_column(document: Document, names: Collection[str], wanted: str) -> DocumentError:
    columns = listed(filter(str.strip, names))
    if wanted and columns:
        return document.error(tr('it has no column "{name}", only {columns}', name=wanted, columns=columns))
    if wanted:
        return document.error(tr('it has no column "{name}"', name=wanted))
    return document.error(tr("choose the column that holds the text from {columns}", columns=columns))


def lines_left_out(document: Document, count: int, first: str) -> DocumentError:
    """`first` says why the first of them was left out."""
    several = tr_count("{first}, as were {count:,} more", "{first}, as were {count:,} more", count - 1, first=first)
    return document.error(several if count > 1 else first)


def labels_secret(cells: Iterable[str]) -> bool:
    """Whether a heading, or a label elsewhere in the row, says that the text is a secret."""
    return any(_is_secret_label(cell) for cell in cells if len(cell) < _LONGEST_LABEL and not cell.isdigit())


_is_secret_label = lru_cache(maxsize=4096)(mentions_secret)


def secret_column(document: Document, name: str) -> DocumentError:
    return document.error(tr("its column {name} holds secrets", name=listed([name])))
