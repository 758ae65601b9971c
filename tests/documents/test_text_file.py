import os

import pytest

from keyboard_app.documents.text_file import LARGEST_FILE, open_text
from keyboard_app.errors import ForetypeError
from keyboard_app.files import replacing

TEXT = "Chère amie, le café était fermé.\nÀ bientôt, j’espère !\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_saved_as_it_came(tmp_path, encoding, newline):
    path = tmp_path / "letter.txt"
    data = TEXT.replace("\n", newline).encode(encoding)
    path.write_bytes(data)
    file, text = open_text(path)
    assert text == TEXT
    file.save(text)
    assert path.read_bytes() == data


def test_text_that_the_old_encoding_cannot_hold_is_not_lost(tmp_path):
    path = tmp_path / "letter.txt"
    path.write_bytes(TEXT.encode("cp1252"))
    open_text(path)[0].save(TEXT + "😀")
    assert open_text(path)[1] == TEXT + "😀"


@pytest.mark.parametrize(("size", "cause"), [(100, "binary"), (LARGEST_FILE + 1, "20 MB")])
def test_refusals(tmp_path, size, cause):
    (tmp_path / "file").write_bytes(bytes(size))
    with pytest.raises(ForetypeError, match=cause):
        open_text(tmp_path / "file")


@pytest.mark.skipif(os.name == "nt", reason="POSIX links and modes")
def test_saving_keeps_links_and_permissions(tmp_path):
    real, link = tmp_path / "real.txt", tmp_path / "link.txt"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    open_text(link)[0].save("new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o640)


def test_an_interrupted_write_leaves_the_old_file_and_no_litter(tmp_path):
    path = tmp_path / "file"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert [(found.name, found.read_text()) for found in tmp_path.iterdir()] == [("file", "old")]
