"""The printed lines of a PDF, with their places on the page."""

import threading
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import pairwise
from typing import Any

from keyboard_app.documents.document import Document, Passage, one_line
from keyboard_app.documents.pdf_streams import refuse_bomb
from keyboard_app.documents.reflow import Line, paragraphs_of
from keyboard_app.translation import tr

MOST_PAGES = 20_000
_HEADER_WORDS = 10
_PDFIUM = threading.Lock()  # PDFium must not run in two threads at once, even on different files.
_LINE_END_HYPHEN = 2  # PDFium gives this in place of both the hyphen and the line break.
_LIGATURES = {0xFB00: "ff", 0xFB01: "fi", 0xFB02: "fl", 0xFB03: "ffi", 0xFB04: "ffl", 0xFB05: "st", 0xFB06: "st"}


def pdf_passages(document: Document) -> Iterator[Passage]:
    import pypdfium2

    data = document.data()
    refuse_bomb(document, data)
    pages, pictures = [], 0
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as pdf:
            if len(pdf) > MOST_PAGES:
                raise document.error(tr("it has more than the limit of {most:,} pages", most=MOST_PAGES))
            for page in pdf:
                with closing(page):
                    pages.append(list(_lines(page.get_textpage())))
                    pictures += not pages[-1] and any(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
        raise document.error(
            tr("it is encrypted with a password") if locked else tr("it is damaged, or not a PDF")
        ) from error
    if not any(pages):
        raise document.error(tr("it has no text, so it is probably scanned and needs text recognition (OCR) first"))
    yield from paragraphs_of(pages, document.options)
    if pictures:
        yield document.error(
            tr(
                "{some} of its {all} pages are scanned or only pictures, and were left out",
                some=pictures,
                all=len(pages),
            )
        )


def _lines(text_page: Any) -> Iterator[Line]:
    from pypdfium2.raw import FPDFText_GetUnicode

    # Character by character, because positions in PDFium's whole text do not match its character boxes.
    codes = [FPDFText_GetUnicode(text_page.raw, index) for index in range(text_page.count_chars())]
    start = 0
    for end, code in enumerate([*codes, 10]):
        if code not in (10, 13, _LINE_END_HYPHEN):
            continue
        inked = [index for index in range(start, end) if codes[index] > 32]
        if inked and (text := _text(codes[start:end])):
            left, bottom, _, top = text_page.get_charbox(inked[0], loose=True)
            right = text_page.get_charbox(inked[-1], loose=True)[2]
            is_header_row = len(text.split()) <= _HEADER_WORDS and _widest_gap(text_page, inked) > 0.6 * (top - bottom)
            yield Line(
                text + "-" if code == _LINE_END_HYPHEN else text, left, right, bottom, top - bottom, is_header_row
            )
        start = end + 1


def _widest_gap(text_page: Any, inked: list[int]) -> float:
    box = partial(text_page.get_charbox, loose=True)
    return max((box(after)[0] - box(before)[2] for before, after in pairwise(inked) if after > before + 1), default=0)


def _text(codes: list[int]) -> str:
    text = "".join(chr(code) for code in codes if 32 <= code <= 0x10FFFF or code == 9)
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")  # Pairs arrive as two codes.
    return one_line(text.translate(_LIGATURES)) + "-" * text.rstrip().endswith("\xad")
