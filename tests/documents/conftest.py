import io
import zipfile

import pytest

from keyboard_app.documents.reading import ReadOptions, read_document


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """Writes a file. One folder serves every test, so that Hypothesis can use it too."""
    folder = tmp_path_factory.mktemp("documents")

    def write(name, content):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder / name

    return write


@pytest.fixture(scope="session")
def read(sample):
    """Gives a file's lines and the messages about what was skipped, without the folder's name."""

    def read(name, content, **options):
        path, errors = sample(name, content), []
        text = "".join(read_document(path, ReadOptions(**options), errors.append))
        return text.splitlines(), [str(error).replace(str(path), name) for error in errors]

    return read


@pytest.fixture(scope="session")
def zipped():
    def zipped(members, method=zipfile.ZIP_DEFLATED):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", method) as archive:
            for name, content in members.items():
                archive.writestr(zipfile.ZipInfo(name), content, method)
        return data.getvalue()

    return zipped
