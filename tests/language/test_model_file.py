import dataclasses
from pathlib import Path

import msgpack
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app import Predictor
from keyboard_app.language.model_file import ModelError, encode_model, read_model
from model_builder.export import Contexts, pack_table
from tests.support.models import made_up_text, model_from, saved


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    return saved(model_from(folder, made_up_text(200)), folder / "model.msgpack")


def refusal(path, data):
    broken = path.with_name("broken.msgpack")
    broken.write_bytes(data)
    with pytest.raises(ModelError) as caught:
        read_model(broken)
    return str(caught.value)


def test_any_msgpack_reader_can_read_it(path):
    content = msgpack.unpackb(path.read_bytes())
    assert (content["magic"], content["version"], content["header"]["order"]) == ("foretype-model", 1, 5)


def test_reading_and_writing_keep_every_byte(path):
    assert b"".join(encode_model(read_model(path))) == path.read_bytes()


def test_a_file_of_format_1_opens():
    predictor = Predictor(Path(__file__).with_name("format-1.msgpack"))
    first = predictor.suggest("we met in ")[0]
    assert (first.word, first.context_length) == ("May", 4)
    assert predictor.words("you m")[0] == "may"
    assert predictor.words("the caf") == ["café"]


def test_a_header_of_megabytes_opens(path):
    model = read_model(path)
    header = dataclasses.replace(model.header, skipped=[f"word{number}" for number in range(200_000)])
    assert read_model(saved(dataclasses.replace(model, header=header), path.with_name("big.msgpack"))).header == header


def test_missing_file(tmp_path):
    with pytest.raises(ModelError, match="no such file"):
        read_model(tmp_path / "none.msgpack")


@pytest.mark.parametrize("data", [b"plain text", msgpack.packb({"magic": "other"}), bytes(range(256))])
def test_foreign_file(path, data):
    assert "not a Foretype model" in refusal(path, data)


def test_newer_format_or_tokenizer(path):
    assert "newer" in refusal(path, msgpack.packb({**msgpack.unpackb(path.read_bytes()), "version": 2}))
    model = read_model(path)
    newer = dataclasses.replace(model, header=dataclasses.replace(model.header, tokenizer=99))
    assert "newer" in refusal(path, b"".join(encode_model(newer)))


@given(st.floats(0, 1, exclude_max=True))
def test_any_truncation_is_named(path, share):
    data = path.read_bytes()
    assert "truncated" in refusal(path, data[: max(int(share * len(data)), 24)])


@given(st.integers(0, 600) | st.integers(0, 10**7), st.integers(0, 7))
def test_any_flipped_bit_is_refused(path, place, bit):
    data = bytearray(path.read_bytes())
    data[place % len(data)] ^= 1 << bit
    assert "broken.msgpack" in refusal(path, data)


def test_a_wrong_shape_behind_a_right_checksum(path):
    model = read_model(path)
    table = dataclasses.replace(model.table, entries=model.table.entries[:-3])
    assert "corrupt" in refusal(path, b"".join(encode_model(dataclasses.replace(model, table=table))))


@given(
    st.sampled_from([1000, 1 << 17, (1 << 17) + 1]),
    st.dictionaries(st.integers(0, 999), st.sampled_from([1, 2, 254, 255, 256, 510, 700]), max_size=80),
)
def test_the_table_gives_back_what_was_packed(words, sizes):
    groups = [
        Contexts(
            np.uint32([[context]]),
            np.float32([0.25]),
            np.int32([size]),
            np.arange(words - size, words, dtype=np.uint32),
            np.geomspace(0.5, 1e-5, size, dtype=np.float32),
        )
        for context, size in sizes.items()
    ]
    table = pack_table(np.full(words, 1 / words), groups)
    for context, group in zip(sizes, groups, strict=True):
        [found] = table.lookup([context])
        assert found.words.tolist() == group.words.tolist()
        assert np.allclose(found.probabilities, group.probabilities, rtol=0.1, atol=0)
        assert found.backoff == pytest.approx(0.25)
    assert table.lookup([1000]) == []
