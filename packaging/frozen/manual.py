"""The README and the docs as web pages, for people who have an installer and no checkout."""

import html
import re
import shutil
from pathlib import Path

from markdown_it import MarkdownIt
from project import filled
from start import ROOT


def write_manual(folder: Path) -> None:
    """The files keep their places, so that their links still work. It opens at index.html."""
    shutil.copytree(ROOT / "docs" / "images", folder / "docs" / "images")
    shutil.copy(ROOT / "LICENSE", folder)
    for source in (ROOT / "README.md", ROOT / "assets" / "models" / "LICENSE.md", *(ROOT / "docs").glob("*.md")):
        target = folder / _renamed(source.relative_to(ROOT).as_posix())
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(_page(source.read_text("utf-8")), "utf-8")


def _page(markdown: str) -> str:
    body = MarkdownIt("commonmark", {"html": False}).enable("table").render(markdown)
    body = re.sub(r'(?<=href=")[^":#]+\.md', lambda link: _renamed(link[0]), body)
    body = re.sub("<h([23])>(.*?)</", lambda found: f'<h{found[1]} id="{_anchor(found[2])}">{found[2]}</', body)
    return filled("frozen/manual.html", TITLE=html.escape(markdown.partition("\n")[0].lstrip("# ")), BODY=body)


def _renamed(path: str) -> str:
    return path.replace("README", "index").removesuffix(".md") + ".html"


def _anchor(heading: str) -> str:
    return re.sub(r"<.*?>|[^\w -]", "", html.unescape(heading).lower()).replace(" ", "-")
