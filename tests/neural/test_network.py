from pathlib import Path

import numpy as np
import pytest

from keyboard_app.neural import conversion, store
from keyboard_app.neural.conversion import quantise
from keyboard_app.neural.network import Network
from tests.neural import tiny

TOKENS = np.random.default_rng(1).integers(0, 300, store.POSITIONS).tolist()


@pytest.fixture(scope="module", params=[True, False], ids=["8 bits", "floats"])
def new_network(request, source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("converted")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(conversion, "has_8_bit_kernel", lambda: request.param)
        conversion.convert(source, folder, tiny.SHAPE, lambda _: None)
    return lambda: Network(folder, tiny.SHAPE)


def test_a_runtime_that_multiplies_floats_is_noticed(monkeypatch):
    """Asking for float arithmetic takes the path that an old processor takes."""
    monkeypatch.setattr(conversion, "_INT8_ARITHMETIC", 0)
    assert not conversion.has_8_bit_kernel()


def test_a_processor_with_avx2_gets_8_bit_weights():
    processor = Path("/proc/cpuinfo")
    if not (processor.exists() and " avx2 " in processor.read_text()):
        pytest.skip("needs Linux and AVX2")
    assert conversion.has_8_bit_kernel()


def test_quantised_weights_are_within_half_a_step():
    matrix = np.random.default_rng(0).normal(size=(4, 128)).astype(np.float32)
    matrix[0] = 0
    levels, scales = quantise(matrix)
    restored = ((levels - 128.0) * scales[..., None]).reshape(matrix.shape)
    assert np.abs(restored - matrix).max() <= np.abs(matrix).max() / 254 + 1e-6
    assert not restored[0].any()


@pytest.mark.parametrize("length", [1, 2, 17, 40, store.POSITIONS])
def test_the_graph_computes_a_llama(new_network, source, length):
    expected = tiny.plain_logits(source, TOKENS[:length])
    assert (new_network().logits(TOKENS[:length]) - expected).std() < 0.05 * expected.std()


def test_the_cache_changes_no_bit_of_an_answer(new_network):
    network = new_network()
    appends = [TOKENS[:length] for length in (5, 6, 7, 10, 25, 42, 42, 300, 301)]
    edits = [TOKENS[:298], [*TOKENS[:290], 7, *TOKENS[291:300]], TOKENS[3:300], TOKENS[:2]]
    for tokens in appends + edits:
        assert np.array_equal(network.logits(tokens), new_network().logits(tokens))


def test_typing_on_runs_only_the_end(new_network, monkeypatch):
    network, runs = new_network(), []
    network.logits(TOKENS[:100])
    run = network._run
    monkeypatch.setattr(network, "_run", lambda tokens: runs.append(tokens) or run(tokens))
    network.logits(TOKENS[:103])
    assert runs == [TOKENS[100:103]]


@pytest.mark.parametrize("by_interrupt", [False, True])
def test_abandoned_work_leaves_the_cache_sound(new_network, by_interrupt):
    network, steps = new_network(), iter([False, False, True])

    def is_stale():
        if (stale := next(steps)) and by_interrupt:
            network.interrupt()
        return stale and not by_interrupt

    assert network.logits(TOKENS[:200], is_stale) is None
    assert np.array_equal(network.logits(TOKENS[:60]), new_network().logits(TOKENS[:60]))
