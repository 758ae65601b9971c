"""A text file that is edited, and saved back as it came: same encoding, same line ends."""

import codecs
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path

from keyboard_app.documents.encoding import stray_bytes
from keyboard_app.documents.plain import DocumentError, encoding_of, not_all_text
from keyboard_app.errors import reason
from keyboard_app.files import replacing
from keyboard_app.translation import tr

LARGEST_FILE = 20_000_000


@dataclass(frozen=True)
class TextFile:
    path: Path
    encoding: str = "utf-8"
    newline: str = "\n"
    # When the file was last changed, as of our reading or writing it.
    stamp: int = 0

    def changed_elsewhere(self) -> bool:
        return _stamp(self.path) not in (0, self.stamp)

    def save(self, text: str) -> "TextFile":
        """Text that the old encoding cannot hold turns the file into UTF-8, so that none is lost."""
        try:
            data = text.replace("\n", self.newline).encode(self.encoding)
        except UnicodeEncodeError:
            if self.encoding == "utf-8":
                raise DocumentError(
                    tr("Cannot write {path}: the text holds a broken character.", path=self.path)
                ) from None
            return replace(self, encoding="utf-8").save(text)
        with replacing(self.path) as file:
            file.write(data)
        return replace(self, stamp=_stamp(self.path))


def open_text(path: Path, language: str = "") -> tuple[TextFile, str]:
    """A file that does not exist yet is an empty one. `language` is a code, and settles a doubtful encoding."""
    try:
        with open(path, "rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise DocumentError(tr("Cannot open {path}: it is larger than the limit of 20 MB.", path=path))
        encoding = "utf-8" if _is_plain_utf8(data) else encoding_of(data, path, language)
        text = data.decode(encoding, stray_bytes(language))
    except FileNotFoundError:
        return TextFile(path), ""
    except UnicodeDecodeError as error:
        raise not_all_text(path, error) from error
    except OSError as error:
        raise DocumentError(tr("Cannot open {path}: {cause}.", path=path, cause=reason(error))) from error
    line_end = re.compile("\r\n|\r|\n")
    first = line_end.search(text)
    return TextFile(path, encoding, first[0] if first else "\n", _stamp(path)), line_end.sub("\n", text)


def _is_plain_utf8(data: bytes) -> bool:
    """Spares nearly every file the detector, whose tables would add 35 MB to the window for good."""
    return not data.startswith(codecs.BOM_UTF8) and b"\0" not in data and data.decode(errors="ignore").encode() == data


def _stamp(path: Path) -> int:
    return path.stat().st_mtime_ns if os.path.exists(path) else 0
