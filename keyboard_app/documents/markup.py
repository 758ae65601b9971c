"""The prose of HTML and Markdown."""

import re
from collections.abc import Iterator
from typing import Any

from keyboard_app.documents.document import one_line

LARGEST_HTML = 100_000_000
LARGEST_MARKDOWN = 20_000_000

_NOT_PROSE = (
    "head, title, script, style, template, noscript, iframe, svg, math, nav, select, rt, rp, pre > code, [hidden],"
    " [style*='display:none'], [style*='display: none']"
)
_BLOCKS = frozenset(
    """address article aside blockquote br button caption center dd details div dl dt fieldset figcaption figure
    footer form h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table td th tr ul""".split()
)
_FRONT_MATTER = r"(?s)\A(---|\+\+\+)[ \t]*\n(?=[\w-]+ ?[:=]).*?\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)"
_FOOTNOTE_MARK = r"(?m)^\[\^[\w-]+\]:|\[\^[\w-]+\]"


def html_lines(html: str, also_without: str = "") -> Iterator[str]:
    """A line for each paragraph, cell or line break. `also_without` is a CSS selector."""
    page = Page(html, also_without)
    return page.lines(page.tree.root)


class Page:
    def __init__(self, html: str, also_without: str) -> None:
        from selectolax.lexbor import LexborHTMLParser

        self.tree = LexborHTMLParser(html)
        self._unwanted = {node.mem_id for node in self.tree.css(", ".join(filter(None, (_NOT_PROSE, also_without))))}

    def lines(self, top: Any) -> Iterator[str]:
        return _lines(top, self._unwanted)


def _lines(top: Any, unwanted: set[int]) -> Iterator[str]:
    pieces = []
    # A stack, as pages nest deeper than Python recurses. None stands for the end of a block.
    pending: list[tuple[Any, bool]] = [(top, False)]
    while pending:
        node, keeps_lines = pending.pop()
        if node is None:
            pieces.append("\n")
        elif node.tag == "-text":
            text = node.text_content or ""
            pieces.append(text if keeps_lines else text.replace("\n", " "))
        elif node.mem_id not in unwanted:
            if node.tag in _BLOCKS:
                pieces.append("\n")
                pending.append((None, False))
            keeps_lines = keeps_lines or node.tag == "pre"
            pending.extend((child, keeps_lines) for child in reversed(list(node.iter(include_text=True))))
    return filter(None, map(one_line, "".join(pieces).split("\n")))


def markdown_lines(markdown: str) -> Iterator[str]:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    markdown = re.sub(_FRONT_MATTER, "", re.sub(r"\r\n?", "\n", markdown))
    return html_lines(parser.render(re.sub(_FOOTNOTE_MARK, "", markdown)))
