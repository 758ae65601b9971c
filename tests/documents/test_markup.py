import time

import pytest


def test_html_gives_its_prose(read):
    page = """<html><head><title>Tab</title><style>p {color: red}</style></head><body><nav>Home</nav>
    <script>var hidden = "<p>no</p>";</script><!-- note --><h1>Fish &amp; chips</h1>
    <p>An <b>un</b>usual and won&shy;derful
    day.<p>Up<br>down<table><tr><td>left<td>right</table><p hidden>Secret"""
    assert read("a.html", page) == (
        ["Fish & chips", "An unusual and wonderful day.", "Up", "down", "left", "right"],
        [],
    )


def test_html_may_declare_its_encoding_and_nest_deeply(read):
    page = '<meta charset="windows-1251">' + "<div>" * 2000 + "Привет"
    assert read("a.htm", page.encode("cp1251")) == (["Привет"], [])


def test_markdown_gives_its_prose(read):
    text = (
        "---\ntitle: Notes\n---\n# Our *garden*\n\nSee [the plan](http://example.org)\nfirst.[^1] ![shed](a.png)\n\n"
        "```\nprint(1)\n```\n\n- dig\n- sow\n\n[^1]: Really.\n"
    )
    assert read("a.md", text) == (["Our garden", "See the plan first.", "dig", "sow", "Really."], [])


@pytest.mark.parametrize(
    "unit",
    ["<div>", "<ul><li>", "<b><p>", "<span><div></span>", "<div><!--</div>-->", "<dd><li>", "<svg><g>", "<div/>"],
)
def test_endless_nesting_is_refused_at_once(read, unit):
    start = time.process_time()
    assert read("a.html", unit * (800_000 // len(unit))) == ([], ["Cannot read a.html: its HTML is nested too deeply."])
    assert time.process_time() - start < 5


def test_tags_that_need_no_end_are_no_nesting(read):
    lines, errors = read("a.html", "<table>" + "<tr><td><p>Tea<br><img>" * 12_000)
    assert (len(lines), errors) == (12_000, [])


def test_an_absurdly_wide_markdown_table_is_read_as_text(read):
    lines, errors = read("a.md", "".join(f"{cell}|" * 100_000 + "\n" for cell in ("up", "-", "down")))
    assert [set(line.split()) for line in lines] == [{"up"}, {"down"}] and not errors
