import gzip
import io
import zipfile

import pytest

from tests.documents.test_pdf import page, pdf
from tests.documents.test_whatsapp import IOS
from tests.fuzz.test_chats import learner
from tests.support.fuzzing import damaged_bytes, fuzz

FILES = {
    "a.pdf": pdf(page("It was a most extra-", "ordinary day.", "", "1"), page("Then we slept.")).encode(),
    "a.md": b"---\na: b\n---\n# Trip\n\n> We *left* [early](a.html).[^1]\n\n- tea",
    "a.html": b"<html><title>a</title><p>We <b>left</b>.<table><tr><td>tea<pre>a\nb</pre>",
    "a.csv": b'Title\n\nid,text\n1,"We left, early."\n2,Tea\n',
    "a.jsonl": b'{"text": "We left.", "id": 1}\n{"text": "Tea"}\n',
    "a.txt.gz": gzip.compress(b"We left early.\n" * 20, mtime=0),
}
ARCHIVES = {
    "a.docx": {"word/document.xml": b"<d><p><t>We left</t><tab/><del><t>no</t></del></p></d>"},
    "a.odt": {"content.xml": b"<d><h>Trip</h><p>We<s/>left<annotation><p>no</p></annotation></p></d>"},
    "a.zip": {"_chat.txt": IOS.encode(), "00000012-PHOTO.jpg": b"?"},
}


@pytest.mark.parametrize("name", FILES)
def test_damaged_documents(tmp_path, name):
    assert all(
        fuzz(lambda rng: damaged_bytes(FILES[name], rng), learner(tmp_path / name), 15 if name == "a.md" else 100)
    )


@pytest.mark.parametrize("name", ARCHIVES)
def test_damaged_archives_and_members(tmp_path, name):
    def make(rng):
        inside, data = rng.random() < 0.5, io.BytesIO()
        with zipfile.ZipFile(data, "w") as archive:
            for member, content in ARCHIVES[name].items():
                content = damaged_bytes(content, rng) if inside else content
                archive.writestr(zipfile.ZipInfo(member), content, zipfile.ZIP_DEFLATED)
        return data.getvalue() if inside else damaged_bytes(data.getvalue(), rng)

    assert all(fuzz(make, learner(tmp_path / name), 100))
