import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

SAID = ["Yes, we left.", "So did they."]


@pytest.mark.parametrize(
    "table",
    [
        'id,text\n1,"Yes, we left."\n2,So did they.',
        "\ufeffID; Message \r\n1;Yes, we left.\r\n;\r\n\r\n2;So did they.\r\n",
        "Our survey, May\n\nBody|id\nYes, we left.|1\nSo did they.|2",
        "sep=;\nid;content\n1;Yes, we left.\n2;So did they.",
        "id,text\n1,Yes, we left.\nid,text\n2,So did they.",
        'sentence\n"Yes, we\nleft."\nSo did they.',
        "Our survey\n\nsentence\nYes, we left.\nSo did they.",
        'Our survey\n""\nsentence\n"Yes, we left."\nSo did they.',
    ],
)
def test_tables_as_people_save_them(read, table):
    assert read("a.csv", table) == (SAID, [])


def test_a_single_column_needs_no_header(read):
    assert read("a.csv", "We left early.\nSo did they.") == (["We left early.", "So did they."], [])


def test_quotation_marks_in_an_unquoted_tsv_are_text(read):
    assert read("a.tsv", 'id\ttext\n1\t"Go, she said.\n2\t"No," he said.') == (['"Go, she said.', '"No," he said.'], [])


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", "Title\n\nWho;Said\nAnn;We left.\n"), ("a.jsonl", '{"Who": "Ann", "Said": "We left."}\n')],
)
def test_choosing_the_column(read, name, content):
    assert read(name, content, column="said") == (["We left."], [])
    assert read(name, content) == (
        [],
        [f'Cannot read {name}: choose the column that holds the text from "Who", "Said".'],
    )
    assert read(name, content, column="x") == ([], [f'Cannot read {name}: it has no column "x", only "Who", "Said".'])


def test_a_column_without_words_is_reported(read):
    assert read("a.csv", "id,text\n1,\n2,\n")[1] == ['Cannot read a.csv: there are no words in its column "text".']


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "text,id\nFirst.,1\nOne, two,2\nLast.,3"),
        ("a.jsonl", '{"said": "First.", "id": 1}\n{"said": null}\n{"sai\n{"Said": "Last."}'),
    ],
)
def test_a_bad_line_is_named_and_the_rest_is_read(read, name, content):
    lines, [error] = read(name, content)
    assert lines == ["First.", "Last."] and "line 3 " in error


CELLS = st.lists(st.text('ab ,;|\t"\n\u2028é').map("x{}".format), min_size=1, max_size=8)


@settings(derandomize=True, max_examples=150)
@given(CELLS, st.sampled_from(",;|\t"), st.sampled_from([["text"], ["id", "text"], ["text", "id", "day"]]))
def test_any_written_table_comes_back(read, cells, delimiter, header):
    table = io.StringIO()
    rows = [[cell if name == "text" else "1" for name in header] for cell in cells]
    csv.writer(table, delimiter=delimiter).writerows([header, *rows])
    expected = [" ".join(cell.split()) for cell in cells]
    if len(header) > 1 or delimiter == ",":
        assert read("a.csv", table.getvalue()) == (expected, [])
    records = "\n".join(json.dumps(dict(zip(header, row, strict=True)), ensure_ascii=False) for row in rows)
    assert read("a.jsonl", records) == (expected, [])
