"""Read and write a model. This file alone knows the format: see docs/model-format.md."""

import io
import os
import struct
import sys
import zlib
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

import msgpack
import numpy as np
from numpy.typing import NDArray

from keyboard_app.errors import ForetypeError, reason
from keyboard_app.language import tokenizer
from keyboard_app.language.pair_forms import PairForms
from keyboard_app.language.table import BACKOFF_BITS, Table, entry_layout
from keyboard_app.language.vocabulary import FIRST_WORD_ID, Vocabulary, Words
from keyboard_app.translation import tr

FORMAT_VERSION = 1
LARGEST_FILE = 2_000_000_000
LONGEST_ORDER = 6
# These stand for zero and for anything larger. Five such back-offs in a row must still fit a float32.
SMALLEST_PROBABILITY = 1e-12
SMALLEST_BACKOFF, LARGEST_BACKOFF = 1e-6, 1e6

_ARRAYS = {
    "forms": "u1",
    "flags": "u1",
    "capitals": "u1",
    "pair_keys": "<u8",
    "pair_forms": "u1",
    "other_offensive": "u1",
    "unigrams": "<f4",
    "bucket_rows": "<u4",
    "bucket_entries": "<u4",
    "row_keys": "<u4",
    "row_sizes": "u1",
    "entries": "u1",
    "score_values": "<f4",
    "backoff_values": "<f4",
}
_MAGIC = msgpack.packb("magic") + msgpack.packb("foretype-model")
_BIN32 = struct.Struct(">BI")  # Always the long form, so that an array's place is easy to find.
_CHECKSUM = msgpack.packb("checksum") + b"\xce"  # Four bytes follow: a msgpack uint32.
_LARGEST_HEADER = 1 << 24
_LONGEST_CODE = 20


@dataclass(frozen=True)
class Header:
    language: str
    order: int
    method: str
    licence: str
    # A map for each source: name, weight, words, licence, credit.
    sources: list[dict[str, Any]]
    # How many n-grams of each order the file holds, single words first.
    ngrams: list[int]
    tokenizer: int = tokenizer.VERSION
    # For a method that does not back off, each unseen word's share of a context's back-off weight.
    even_share: float = 0.0
    # How the corpus was cleaned, so that a context is read the same way: the tokens left out,
    # the marks that end a context, and the language of the stemmer.
    skipped: list[str] = field(default_factory=list)
    cuts: list[str] = field(default_factory=list)
    stemmer: str = ""


@dataclass(frozen=True)
class Model:
    header: Header
    vocabulary: Vocabulary
    table: Table


class ModelError(ForetypeError):
    """A model file that cannot be used."""


def encode_model(model: Model) -> list[bytes]:
    """The file's bytes, in parts."""
    vocabulary = model.vocabulary
    arrays = {
        "forms": _join(vocabulary.forms),
        "flags": vocabulary.flags,
        "capitals": vocabulary.capitals,
        "pair_keys": list(vocabulary.pair_forms),
        "pair_forms": _join(vocabulary.pair_forms.values()),
        "other_offensive": _join(sorted(vocabulary.other_offensive)),
        **{array.name: getattr(model.table, array.name) for array in fields(Table)},
    }
    parts = [msgpack.Packer().pack_map_header(len(_ARRAYS) + 4), _MAGIC]
    parts += map(msgpack.packb, ("version", FORMAT_VERSION, "header", asdict(model.header)))
    for name, kind in _ARRAYS.items():
        data = np.asarray(arrays[name], kind).tobytes()
        parts += [msgpack.packb(name), _BIN32.pack(0xC6, len(data)), data]
    checksum = 0
    for part in parts:
        checksum = zlib.crc32(part, checksum)
    return [*parts, _CHECKSUM + checksum.to_bytes(4, "big")]


def read_model(path: Path) -> Model:
    try:
        with open(path, "rb", buffering=0) as file:
            _check_magic(file.read(len(_MAGIC) + 3), path)
            if file.seek(0, os.SEEK_END) > LARGEST_FILE:
                raise ModelError(tr("The model {path} is larger than the limit of 2 GB.", path=path))
            file.seek(0)
            # Not an mmap: the checksum touches every page anyway, and a mapped file that
            # someone overwrites crashes its reader.
            return _decode(file.readall(), path)
    except OSError as error:
        raise ModelError(tr("Cannot open the model {path}: {reason}.", path=path, reason=reason(error))) from error
    except (msgpack.OutOfData, struct.error, EOFError) as error:
        raise ModelError(tr("The model {path} is truncated: copy or build it again.", path=path)) from error
    except (ValueError, TypeError, msgpack.UnpackException) as error:
        raise ModelError(tr("The model {path} is corrupt: copy or build it again.", path=path)) from error


def _check_magic(start: bytes, path: Path) -> None:
    if not start:
        raise ModelError(tr("The model {path} is an empty file.", path=path))
    if _MAGIC not in start:
        raise ModelError(tr("{path} is not a Foretype model.", path=path))


def _decode(content: bytes, path: Path) -> Model:
    data, reader = memoryview(content), msgpack.Unpacker(io.BytesIO(content), max_buffer_size=_LARGEST_HEADER)
    reader.read_map_header()
    _magic_key, _magic, _version_key, version = (reader.unpack() for _ in range(4))
    newer = ModelError(tr("The model {path} was made by a newer Foretype: upgrade Foretype to use it.", path=path))
    if version > FORMAT_VERSION:
        raise newer
    _header_key, header_fields = reader.unpack(), reader.unpack()

    arrays, end = _read_arrays(data, reader.tell())
    checksum = _CHECKSUM + zlib.crc32(data[:end]).to_bytes(4, "big")
    if len(data) < end + len(checksum):
        raise EOFError
    _require(data[end:] == checksum)

    header = Header(**header_fields)
    _check_header(header)
    if header.tokenizer > tokenizer.VERSION:
        raise newer
    pair_forms = map(sys.intern, _split(arrays.pop("pair_forms")))  # Few are distinct.
    pairs = PairForms(arrays.pop("pair_keys"), list(pair_forms))
    forms, others = Words(arrays.pop("forms").tobytes() + b"\n"), frozenset(_split(arrays.pop("other_offensive")))
    vocabulary = Vocabulary(header.language, forms, arrays.pop("flags"), arrays.pop("capitals"), pairs, others)
    _require((arrays["backoff_values"] > 0).all())
    arrays["backoff_values"] = arrays["backoff_values"].clip(SMALLEST_BACKOFF / 2, LARGEST_BACKOFF * 2)
    model = Model(header, vocabulary, Table(**arrays))
    _check_shape(model)
    return model


def _read_arrays(data: memoryview, position: int) -> tuple[dict[str, Any], int]:
    """The arrays, in place, and where they end."""
    arrays = {}
    for name, kind in _ARRAYS.items():
        key = msgpack.packb(name)
        _, size = _BIN32.unpack_from(data, position + len(key))
        _require(data[position : position + len(key)] == key and size < LARGEST_FILE)
        start = position + len(key) + _BIN32.size
        position = start + size
        if position > len(data):
            raise EOFError
        arrays[name] = np.frombuffer(data[start:position], kind)
    return arrays, position


def _check_header(header: Header) -> None:
    _require(all(type(part) is list for part in (header.sources, header.ngrams, header.skipped, header.cuts)))
    texts = header.language, header.method, header.licence, header.stemmer, *header.skipped, *header.cuts
    _require(all(type(text) is str for text in texts) and all(type(source) is dict for source in header.sources))
    _require(all(type(number) is int for number in (header.order, header.tokenizer, *header.ngrams)))
    _require(max(len(header.language), len(header.stemmer)) <= _LONGEST_CODE)
    _require(1 <= header.order <= LONGEST_ORDER and (header.even_share == 0 or 1e-9 < header.even_share <= 1))


def _check_shape(model: Model) -> None:
    """A right checksum shows that the bytes are as written, not that their writer was right."""
    vocabulary, table = model.vocabulary, model.table
    size = len(vocabulary)
    width, score_bits = entry_layout(size)
    buckets = len(table.bucket_rows) - 1
    _require(tuple(vocabulary.forms[:FIRST_WORD_ID]) == tokenizer.MARKS and all(vocabulary.forms))
    _require(len(vocabulary.flags) == len(vocabulary.capitals) == len(table.unigrams) == size)
    _require(buckets.bit_count() == 1 and len(table.bucket_entries) == buckets + 1)
    _require(table.bucket_rows.max() == len(table.row_keys) == len(table.row_sizes))
    _require(len(table.entries) == int(table.bucket_entries[-1]) * width + 1)
    _require(len(table.score_values) == 1 << score_bits and len(table.backoff_values) == 1 << BACKOFF_BITS)
    for values in (table.unigrams, table.score_values):
        _require(values.min() > SMALLEST_PROBABILITY / 2 and values.max() < 2)


def _join(words: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(words).encode(), np.uint8)


def _split(array: NDArray[np.uint8]) -> list[str]:
    return str(array.data, "utf-8").splitlines()


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("not as the format says")
