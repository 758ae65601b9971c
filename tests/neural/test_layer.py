import json
import queue
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from keyboard_app import Predictor
from keyboard_app.errors import ForetypeError
from keyboard_app.language.vocabulary import FIRST_WORD_ID
from keyboard_app.neural import layer as layer_module
from keyboard_app.neural import reader, store
from keyboard_app.neural.first_tokens import first_tokens
from keyboard_app.neural.layer import WAIT_SECONDS, NeuralLayer
from keyboard_app.prediction.context import CONTEXT_CHARACTERS, UNSEEN, ContextReader
from keyboard_app.profile.setup import load_setup

PATIENCE = 30
LONG = " ".join(f"Line {number} tells of item {number * 37}." for number in range(120))


@pytest.fixture(scope="module")
def found():
    """Finding the first tokens is most of the time that loading takes, and the same every time."""
    return {}


@pytest.fixture
def new_layer(profile, english_model, monkeypatch, found):
    def find_once(*arguments):
        if not found:
            found["tokens"] = first_tokens(*arguments)
        return found["tokens"]

    def make(patient=True, failed=pytest.fail):
        layers.append(NeuralLayer(profile, english_model, patient=patient, failed=failed))
        return layers[-1]

    monkeypatch.setattr(reader, "first_tokens", find_once)
    layers = []
    yield make
    for layer in layers:
        layer.close()


@pytest.fixture
def blend(english_model):
    contexts, table = ContextReader(english_model), english_model.table

    def blend(layer, before, wait=True, ahead=False, zero=()):
        before = before[-CONTEXT_CHARACTERS:]
        context = contexts.read(before, False)
        original, _ = table.scores(table.lookup(context.history), 0)
        original[list(zero)] = 0
        scores = original.copy()
        ready = layer.blend(scores, before, context, wait=wait, ahead=ahead)
        assert ready != np.array_equal(scores, original)
        return SimpleNamespace(ready=ready, scores=scores, original=original)

    return blend


def test_an_answer_depends_on_the_text_alone(tiny_profile, new_layer, blend):
    appends = ["", "I ", "I want ", "I want to go ", "I want to go,", "I want to go, "]
    edits = ["I want to ", "We want to go ", UNSEEN + "want to go "]
    slides = [LONG[:end] + " " for end in (1990, 2005, 2020, 2400, 2410, 3000)]
    layer = new_layer()
    for before in appends + edits + slides:
        assert np.array_equal(blend(layer, before).scores, blend(new_layer(), before).scores)


@pytest.mark.parametrize(
    "before",
    ["", "\n", "so well-", "I AM VERY ", "Hi. ", "😀" * 3000, "\ud800 \0 ", "<|endoftext|> ", LONG * 300],
    ids=range(9),
)
def test_blending_keeps_the_total_the_marks_and_the_zeros(tiny_profile, new_layer, blend, before):
    result = blend(new_layer(), before, zero=[500])
    assert result.ready
    assert result.scores.sum() == pytest.approx(result.original.sum(), rel=1e-4)
    assert np.array_equal(result.scores[:FIRST_WORD_ID], result.original[:FIRST_WORD_ID])
    assert np.array_equal(result.scores > 0, result.original > 0)


@pytest.mark.parametrize(
    ("before", "token", "start"),
    [
        ("and then I saw a ", " z", "z"),
        ("Birds fly over seas. ", " Z", "Z"),
        ("I saw it all\n", "Z", "Z"),
        ("so well-", "r", "r"),
    ],
)
def test_words_follow_their_first_token(tiny_profile, new_layer, english_model, monkeypatch, before, token, start):
    layer, predictor = new_layer(), Predictor(english_model)
    next_tokens = np.zeros_like(layer._reader.next_tokens(""))
    next_tokens[layer._reader._encode(token)] = 1
    monkeypatch.setattr(layer._reader, "next_tokens", lambda _: next_tokens)
    assert not predictor.words(before)[0].startswith(start)
    predictor.use_layers(None, layer)
    assert predictor.words(before)[0].startswith(start)


def test_the_other_layers_still_work(tiny_profile, new_layer, english_model):
    predictor = Predictor(english_model)
    predictor.use_layers(None, new_layer())
    assert "Zorblat" in predictor.words("I met Zorblat and then Zor")
    assert "because" in predictor.words("I left becuase")
    assert "fucking" not in predictor.words("this is fuckin")
    assert all(word.isupper() for word in predictor.words("THANK YOU VERY "))


@pytest.fixture
def sure_of_z(tiny_profile, new_layer, monkeypatch):
    """A profile's predictor, with a network that expects the letter z."""
    layer, setup = new_layer(), load_setup(tiny_profile)
    next_tokens = np.full_like(layer._reader.next_tokens(""), 1e-6)
    next_tokens[layer._reader._encode(" z")] = 1
    monkeypatch.setattr(layer._reader, "next_tokens", lambda _: next_tokens)
    setup.predictor.use_layers(setup.personal, layer)
    yield setup
    setup.store.close()


def test_what_the_network_has_read_is_not_counted_again(sure_of_z):
    assert sure_of_z.predictor.words("We saw a lamp. " * 9 + "We saw a ")[0].startswith("z")


def test_a_habit_outlasts_the_network_unless_it_is_blocked(sure_of_z):
    for _ in range(3):
        sure_of_z.personal.learn("Please turn on my ventilator")
    assert "ventilator" in sure_of_z.predictor.words("Please turn on my ", 2)
    sure_of_z.store.block("ventilator")
    assert "ventilator" not in sure_of_z.predictor.words("Please turn on my ", 100)


def test_the_thread_gives_the_patient_answer(tiny_profile, new_layer, blend):
    layer = new_layer(patient=False)
    blend(layer, "see you ", wait=False)
    with layer._worker._changed:
        assert layer._worker._changed.wait_for(lambda: not layer._worker._wanted, PATIENCE)
    assert np.array_equal(blend(layer, "see you ", wait=False).scores, blend(new_layer(), "see you ").scores)
    layer.close()
    assert not blend(layer, "see you ").ready


def test_a_context_and_its_guesses_share_one_wait(new_layer, blend, monkeypatch):
    class SlowWorker:
        """Never answers, and uses up to 20 ms of each wait."""

        def ask(self, passage, seconds, ahead):
            clock.allowed = max(seconds, 0)
            clock.now += min(clock.allowed, 0.02)

        def close(self):
            clock.allowed = None

    def allowed(before, **options):
        assert not blend(layer, before, **options).ready
        return pytest.approx(clock.allowed)

    clock = SimpleNamespace(now=0.0, allowed=None)
    monkeypatch.setattr(layer_module, "time", SimpleNamespace(perf_counter=lambda: clock.now))
    monkeypatch.setattr(layer_module, "Worker", lambda *_: SlowWorker())
    layer = new_layer(patient=False)
    assert allowed("see ") == WAIT_SECONDS < 0.03
    assert allowed("see you ", ahead=True) == WAIT_SECONDS - 0.02
    assert allowed("see you soon ", ahead=True) == 0
    assert allowed("see ") == 0
    assert allowed("see it ", wait=False) == 0
    assert allowed("see it all ") == WAIT_SECONDS
    clock.now += 1  # The next key, within a word.
    assert allowed("see it all now ", ahead=True) == 0


def flip_a_weight(stored):
    data = bytearray((stored.folder / store.WEIGHTS).read_bytes())
    data[100] ^= 1
    (stored.folder / store.WEIGHTS).write_bytes(data)


def set_manifest(text):
    return lambda stored: (stored.folder.parent / store.MANIFEST).write_text(text)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (flip_a_weight, "damaged"),
        (lambda stored: (stored.folder / store.GRAPH).unlink(), "damaged"),
        (set_manifest("[1"), "damaged"),
        (set_manifest("[1]"), "damaged"),
        (set_manifest(json.dumps({"format": store.FORMAT_VERSION + 1})), "another version"),
        (lambda stored: (stored.folder.parent / store.MANIFEST).unlink(), "not installed"),
    ],
)
def test_an_unusable_model_is_named_and_the_table_goes_on(tiny_profile, new_layer, blend, spoil, message):
    spoil(store.find(tiny_profile))
    with pytest.raises(ForetypeError, match=message):
        new_layer()
    failures = queue.Queue()
    layer = new_layer(patient=False, failed=failures.put)
    assert message in failures.get(timeout=PATIENCE)
    assert not blend(layer, "see you ").ready
    assert failures.empty()


def test_a_library_error_cannot_leak_typed_text(tiny_profile, new_layer, blend, monkeypatch):
    def fail(_self, passage, _is_stale=None):
        raise ValueError(passage)

    monkeypatch.setattr(reader.Reader, "next_tokens", fail)
    failures = queue.Queue()
    assert not blend(new_layer(patient=False, failed=failures.put), "my secret ").ready
    assert "secret" not in failures.get(timeout=PATIENCE)
    with pytest.raises(ForetypeError, match=r"cannot run on this computer \(ValueError\)\.$"):
        blend(new_layer(), "my secret ")


def test_the_light_modules_load_no_large_library():
    code = "import sys, keyboard_app.neural.layer, keyboard_app.commands.neural; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"onnx", "onnxruntime", "tokenizers", "safetensors", "httpx"}.intersection(loaded)
