from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st


def word(body):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return {"word/document.xml": f'<document xmlns="{namespace}"><body>{body}</body></document>'}


def open_document(body):
    content = f'<document-content xmlns="urn:oasis:names:tc:opendocument:xmlns:text:1.0">{body}</document-content>'
    return {"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content}


def test_docx_leaves_out_deletions_and_field_codes(read, zipped):
    body = (
        "<p><r><t>We ar</t></r><del><r><delText>never</delText></r></del><ins><r><t>rived</t></r></ins>"
        "<r><instrText>PAGE</instrText><tab/><t>late.</t></r></p>"
        "<tbl><tr><tc><p><r><t>A cell.</t></r></p></tc></tr></tbl>"
    )
    assert read("a.docx", zipped(word(body))) == (["We arrived late.", "A cell."], [])
    assert read("a.zip", zipped({"a.docx": zipped(word(body))})) == (["We arrived late.", "A cell."], [])


def test_odt_keeps_notes_apart_and_leaves_out_comments(read, zipped):
    body = (
        '<h>Trip</h><p>We<s c="999999999"/><span>arrived</span><note><note-citation>1</note-citation>'
        "<note-body><p>By train.</p></note-body></note><annotation><p>Check this.</p></annotation> late.</p>"
    )
    assert read("a.odt", zipped(open_document(body))) == (["Trip", "By train.", "We arrived late."], [])


@pytest.mark.parametrize(
    ("name", "members", "cause"),
    [
        ("a.docx", {"word/document.xml": '<!DOCTYPE p [<!ENTITY a "ha">]><p><t>&a;</t></p>'}, "XML entities"),
        ("a.docx", {"word/document.xml": "<p><t>Cut"}, "damaged"),
        ("a.docx", {"notes.txt": "Words."}, "not a Word document"),
        ("a.docx", word("<p>" * 2000), "nested too deeply"),
        ("a.odt", {"content.xml": "?", "META-INF/manifest.xml": "<manifest:encryption-data/>"}, "encrypted"),
    ],
)
def test_faults_are_named(read, zipped, name, members, cause):
    lines, [error] = read(name, zipped(members))
    assert lines == [] and cause in error


@settings(derandomize=True, max_examples=40)
@given(st.lists(st.text("abé<&'", min_size=1), min_size=1))
def test_changes_of_style_do_not_split_a_word(read, zipped, runs):
    body = "<p>" + "".join(f"<r><t>{escape(run)}</t></r>" for run in runs) + "</p>"
    assert read("a.docx", zipped(word(body))) == (["".join(runs)], [])
