"""Tells a document's format from its suffix and its first bytes."""

import re
from pathlib import PurePosixPath

from keyboard_app.documents.document import Document
from keyboard_app.translation import tr

_SUFFIXES = {
    "markdown": ".md .markdown .mdown .mkd",
    "html": ".html .htm .xhtml",
    "docx": ".docx .docm .dotx",
    "odt": ".odt .ott",
    "rtf": ".rtf",
    "pdf": ".pdf",
    "mbox": ".mbox .mbx",
    "eml": ".eml .emlx",
    "msg": ".msg",
    "table": ".csv .tsv .tab",
    "json": ".jsonl .ndjson .json",
    "zip": ".zip",
    "gz": ".gz",
    "xz": ".xz",
    "bz2": ".bz2",
}
_FORMAT_OF = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}

_REFUSED = {
    tr("it is in the old Word format, so save it as .docx first"): ".doc .dot",
    tr("it is a Rich Text package, so choose the TXT.rtf inside it"): ".rtfd",
    tr("it is an Apple Pages document, so export it as .docx or PDF first"): ".pages",
    tr("it is an e-book, so convert it to plain text first"): ".epub .mobi .azw .azw3",
    tr("it is a spreadsheet, so save it as CSV first"): ".xls .xlsx .xlsm .ods .numbers",
    tr("it is a presentation, so export it as PDF first"): ".ppt .pptx .odp",
    tr("it is an Outlook mailbox, so export it as .eml or .mbox first"): ".pst .ost .olm",
    tr("it is an archive other than zip, so unpack it first"): ".tar .tgz .7z .rar .zst",
    tr("it is XML data, so convert it to plain text first"): ".xml .fodt",
    tr("it is a contact card, not a document"): ".vcf",
    tr("it is a calendar, not a document"): ".ics",
    tr("it is a mail program's index, not a mailbox"): ".msf",
    tr("it is an image, and text in pictures is not recognised"): (
        ".png .jpg .jpeg .gif .bmp .tif .tiff .webp .heic .avif .svg"
    ),
    tr("it is sound or video, not text"): ".mp3 .m4a .aac .wav .ogg .opus .flac .mp4 .mov .3gp .webm",
}
_CAUSE_OF = {suffix: cause for cause, suffixes in _REFUSED.items() for suffix in suffixes.split()}

# These decide when the suffix says nothing, as on standard input.
_SIGNATURES = {
    "pdf": rb"%PDF-\d",
    "zip": rb"PK\x03\x04",
    "gz": rb"\x1f\x8b\x08",
    "xz": rb"\xfd7zXZ\0",
    "bz2": rb"BZh\d1AY&SY",
    "mbox": rb"From \S+ .*\d:\d\d.*\n[\w-]+:",
    "html": rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html[\s>])",
}
_HEADERS = rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*)+"

# Exported chats have the suffixes of other things. Read as those, everyone's words would pass for one person's.
_CHATS = {
    "json chat": (
        (".json", ""),
        rb'(?s)(?:\xef\xbb\xbf)?\s*\{(?!.*\n\{)(?:(?=.*"personal_information":)'
        rb'|(?=.*"messages": ?\[).*"(?:from_id|sender_name|senderName|creator)":)',
    ),
    "page chat": ((".html", ".htm"), rb'(?s).*(?:class="page_body chat_page"|class="message default|\b_a6-g\b)'),
    "text messages": ((".xml", ""), rb"(?s)(?:\xef\xbb\xbf)?\s*(?=<).{0,2000}<smses[ >]"),
}
_SYSTEM_FILES = ("__macosx", "thumbs.db", "desktop.ini")


def is_hidden(name: str) -> bool:
    """Whether a path within a folder or an archive is a folder, or a file that the system put there."""
    parts = PurePosixPath(name.replace("\\", "/").lower()).parts
    hidden = any(part in _SYSTEM_FILES or (part.startswith((".", "~$")) and part != "..") for part in parts)
    return hidden or name.endswith(("/", "\\"))


def format_of(document: Document) -> str:
    """Raises for a format that would be nonsense if read as text."""
    head = document.head()
    for kind, (suffixes, signature) in _CHATS.items():
        if document.suffix in suffixes and re.match(signature, head):
            return kind
    if head.startswith(b"{\\rtf"):  # Often under the name of a .doc.
        return "rtf"
    if document.suffix in _CAUSE_OF:
        raise document.error(_CAUSE_OF[document.suffix])
    if head.startswith(b"\xd0\xcf\x11\xe0"):  # Outlook's container, and Word's for a .docx with a password.
        if document.suffix == ".msg" or "__substg1.0_".encode("utf-16-le") in head:
            return "msg"
        raise document.error(tr("it is encrypted with a password, or in an old Microsoft Office format"))
    if document.suffix in _FORMAT_OF:
        return _FORMAT_OF[document.suffix]
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, head):
            return kind
    return "eml" if _is_mail(head) else "text"


def _is_mail(head: bytes) -> bool:
    headers = re.match(_HEADERS, head)
    names = set(re.findall(rb"(?m)^[\w-]+", headers[0].lower())) if headers else set()
    return b"from" in names and not names.isdisjoint((b"message-id", b"mime-version", b"received"))
