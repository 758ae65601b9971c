import pytest

from benchmarks.fitting.cached_network import CachedNetwork
from keyboard_app import Predictor
from keyboard_app.neural.layer import NeuralLayer
from keyboard_app.neural.reader import Reader
from tests.support.models import made_up_text, model_from


def test_fits_see_what_the_real_layer_offers_and_ask_the_network_once(tiny_profile, tmp_path, monkeypatch):
    model = model_from(tmp_path, made_up_text(300))

    def offered(layer):
        predictor = Predictor(model)
        predictor.use_layers(None, layer)
        return {each.word: each.probability for each in predictor.suggest(made_up_text(1, seed=3).strip() + " ")}

    real = offered(NeuralLayer(tiny_profile, model, patient=True, failed=pytest.fail))
    assert real != pytest.approx(offered(None), rel=0.02)
    assert offered(CachedNetwork(model, tmp_path / "cache").new_layer()) == pytest.approx(real, rel=0.02)
    monkeypatch.setattr(Reader, "next_tokens", lambda *_: pytest.fail("The network was asked again."))
    assert offered(CachedNetwork(model, tmp_path / "cache").new_layer()) == pytest.approx(real, rel=0.02)
