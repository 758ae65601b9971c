"""The whole profile as one file, to keep or to take to another computer. See docs/profile-format.md."""

import json
import sys
import zipfile
import zlib
from contextlib import closing
from pathlib import Path
from typing import Any

import regex

from keyboard_app.errors import ForetypeError, reason
from keyboard_app.files import replacing
from keyboard_app.learning.contents import Contents, merge_contents, read_contents
from keyboard_app.learning.store import Store
from keyboard_app.profile.portable_settings import merged_settings, read_settings

FORMAT_VERSION = 1
_MAGIC = "foretype-profile"
_INDEX, _SEQUENCES = "profile.json", "sequences.bin"
_LIMITS = {_INDEX: 100_000_000, _SEQUENCES: 1_000_000_000}
_LARGEST_LAYOUT = 1_000_000
_MOST_LAYOUTS = 1000
# A name that is safe on every system: no folders, drives or Windows devices.
_LAYOUT_NAME = regex.compile(
    r'(?!(?i:con|prn|aux|nul|com\d|lpt\d) *\.)[^\p{C}./\\:*?"<>|][^\p{C}/\\:*?"<>|]{0,99}\.txt'
)


def export_profile(profile: Path, file: Path) -> None:
    if file.resolve().parent == profile.resolve() and file.name.startswith(("words.", "settings.")):
        raise ForetypeError(f"Cannot write {file}: the profile needs that name for itself.")
    with closing(Store(profile)) as store:
        contents = read_contents(store)
    index = {
        "format": _MAGIC,
        "version": FORMAT_VERSION,
        "system": sys.platform,
        "settings": read_settings(profile),
        "layouts": _read_layouts(profile / "layouts"),
        **contents.tables,
    }
    members = {_INDEX: json.dumps(index).encode(), _SEQUENCES: contents.sequences.tobytes()}
    if any(len(members[name]) > limit for name, limit in _LIMITS.items()):
        raise ForetypeError("The profile is too large to export: remove a source first.")
    with replacing(file, private=True) as output, zipfile.ZipFile(output, "w") as archive:
        for name, data in members.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o600 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED, 1)


def import_profile(profile: Path, file: Path) -> None:
    """Where the two differ, what the profile has already wins."""
    try:
        index, sequences = _read_archive(file)
        contents = Contents.from_json(index, sequences)
        layouts = _checked_layouts(index["layouts"])
        settings = merged_settings(profile, index["settings"], index["system"])
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError) as error:
        raise ForetypeError(f"Cannot import {file}: it is damaged.") from error
    with closing(Store(profile)) as store:
        merge_contents(store, contents)
    for name, data in layouts.items():
        _add_layout(profile / "layouts" / name, data)
    if settings:
        with replacing(profile / "settings.json", private=True) as output:
            output.write(json.dumps(settings, indent=2).encode())


def _read_archive(file: Path) -> tuple[dict[str, Any], bytes]:
    foreign = ForetypeError(f"Cannot import {file}: it is not an exported Foretype profile, or it is damaged.")

    def member(name: str) -> bytes:
        size = archive.getinfo(name).file_size
        if size > _LIMITS[name]:
            raise ForetypeError(f"Cannot import {file}: its {name} is over the limit of {_LIMITS[name] // 10**6} MB.")
        if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise foreign
        with archive.open(name) as stream:
            return stream.read(size + 1)

    try:
        with zipfile.ZipFile(file) as archive:
            index = json.loads(member(_INDEX))
            if index["format"] != _MAGIC:
                raise foreign
            if index["version"] > FORMAT_VERSION:
                raise ForetypeError(f"Cannot import {file}: it was exported by a newer Foretype.")
            return index, member(_SEQUENCES)
    except OSError as error:
        raise ForetypeError(f"Cannot read {file}: {reason(error)}.") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError) as error:
        raise foreign from error


def _read_layouts(folder: Path) -> dict[str, str]:
    """Latin-1 carries each byte as it is, whatever encoding an editor chose."""
    layouts = {}
    for path in sorted(folder.glob("[!.]*.txt")):
        try:
            if not _LAYOUT_NAME.fullmatch(path.name) or path.stat().st_size > _LARGEST_LAYOUT:
                raise ForetypeError(f"Cannot export {path}: a layout needs a plain name and a size under 1 MB.")
            layouts[path.name] = path.read_bytes().decode("latin-1")
        except OSError as error:
            raise ForetypeError(f"Cannot read {path}: {reason(error)}.") from error
    return layouts


def _checked_layouts(layouts: dict[str, str]) -> dict[str, bytes]:
    if len(layouts) > _MOST_LAYOUTS or not all(
        _LAYOUT_NAME.fullmatch(name) and len(text) <= _LARGEST_LAYOUT for name, text in layouts.items()
    ):
        raise ValueError("not a layout")
    return {name: text.encode("latin-1") for name, text in layouts.items()}


def _add_layout(path: Path, data: bytes) -> None:
    """A different layout of the same name is kept beside it."""
    try:
        path.parent.mkdir(0o700, exist_ok=True)
        if path.exists() and path.read_bytes() != data:
            path = path.with_stem(f"{path.stem}-{zlib.crc32(data):08x}")
        if not path.exists():
            with replacing(path, private=True) as output:
                output.write(data)
    except OSError as error:
        raise ForetypeError(f"Cannot write {path}: {reason(error)}.") from error
