import zlib

import msgpack
import numpy as np
import pytest

from keyboard_app import Predictor
from keyboard_app.language.model_file import encode_model
from model_builder.commands.main import main
from tests.support.fuzzing import damaged_bytes, damaged_value, fuzz
from tests.support.models import made_up_text, model_from

TEXT = made_up_text(30, words=40) + "we met in May, and you may see the café in May.\nyou may, you may\n"
QUESTIONS = ["", "we met in ", "we met in m", "the cafe", "you mya", "Zebra, zebra z", "😀 l'", "we MET IN "]

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def sealed(content):
    """With a right checksum, as a faulty writer would leave it."""
    data = msgpack.Packer().pack_map_header(len(content) + 1)
    for key, value in content.items():
        is_array = isinstance(value, bytes)
        data += msgpack.packb(key) + (b"\xc6" + len(value).to_bytes(4) + value if is_array else msgpack.packb(value))
    return data + msgpack.packb("checksum") + b"\xce" + zlib.crc32(data).to_bytes(4)


def overwritten(data, rng):
    """Damage that keeps an array's length, and so gets past the checks of its shape."""
    odd = np.float32(rng.choice([0, 1e-44, 1e-30, 1e30, 3e38, -1, np.nan])).tobytes()
    patch = rng.choice([odd, b"\xff" * 4, b"\0" * 4, b"'\n '", rng.randbytes(4)]) * rng.choice([1, 1, 10, 10_000])
    start = rng.choice([0, rng.randrange(len(data) + 1) // 4 * 4])
    return (data[:start] + patch + data[start + len(patch) :])[: len(data)]


def test_model_file(tmp_path, capsys):
    files = [
        b"".join(encode_model(model_from(tmp_path, TEXT, **keys)))
        for keys in ({"language": "it"}, {"language": "fr", "method": "add-one", "stem": True, "cut": "clause"})
    ]
    path = tmp_path / "damaged.msgpack"

    def make(rng):
        data = rng.choice(files)
        content = msgpack.unpackb(data)
        del content["checksum"]
        array = rng.choice(list(content)[3:])
        key = rng.choice(["version", *["header"] * 9])
        match rng.randrange(6):
            case 0:
                return damaged_bytes(data, rng)
            case 1:
                return sealed(content | {array: damaged_value(content[array], rng)})
            case 2:
                return sealed(content | {key: damaged_value(content[key], rng)})
        return sealed(content | {array: overwritten(content[array], rng)})

    def use(data):
        path.write_bytes(data)
        predictor = Predictor(path)
        for text in QUESTIONS:
            assert all(found.word and 0 <= found.probability <= 1.001 for found in predictor.suggest(text))
            assert all(0 <= share <= 1.001 for share in predictor.next_letters(text).values())
        for command in (["inspect", path], ["inspect", path, "we met in", "--json"], ["use", path]):
            assert main(list(map(str, command))) == 0
        capsys.readouterr()

    worked, refused = fuzz(make, use, 120)
    assert worked > 10 and refused > 10
