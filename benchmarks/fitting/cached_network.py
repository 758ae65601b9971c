"""The paragraph model with its answers kept on disk, so that the network reads each passage once for all fits."""

import argparse
import hashlib
from pathlib import Path

import numpy as np
import platformdirs
from numpy.typing import NDArray

from keyboard_app.files import replacing
from keyboard_app.language.model_file import Model
from keyboard_app.neural import store
from keyboard_app.neural.blending import Blender
from keyboard_app.neural.passage import passage
from keyboard_app.neural.priming import PRIMING
from keyboard_app.neural.reader import Reader
from keyboard_app.prediction.context import Context
from keyboard_app.prediction.ranking import Scores
from keyboard_app.profile.folder import profile_folder

_SMALLEST_PROBABILITY = 1e-30


def add_cache_argument(parser: argparse.ArgumentParser) -> None:
    default = platformdirs.user_cache_path("foretype-fitting")
    meaning = f"a folder for the network's answers, at 100 kB a word ({default})"
    parser.add_argument("--cache", type=Path, default=default, help=meaning)


class CachedNetwork:
    """Uses the paragraph model that is installed in the profile."""

    def __init__(self, model: Model, folder: Path) -> None:
        self._vocabulary, self._folder = model.vocabulary, folder
        self._reader = Reader(profile_folder(), model.vocabulary)
        # Besides the passage, an answer depends on the network's files and on what it reads first.
        self._identity = f"{store.find(profile_folder()).checksums}\n{PRIMING}"
        folder.mkdir(parents=True, exist_ok=True)

    def new_layer(self) -> "_Layer":
        """A predictor's `Paragraph` layer, with the constants as they are now."""
        return _Layer(self, Blender(self._vocabulary, self._reader.first_tokens))

    def next_tokens(self, text: str) -> NDArray[np.float32]:
        path = self._folder / f"{hashlib.sha256((self._identity + text).encode()).hexdigest()}.npy"
        if not path.exists():
            probabilities = self._reader.next_tokens(text)
            assert probabilities is not None, "Nothing interrupts the network here."
            with replacing(path) as file:
                # Half the room. As logarithms, even the least likely tokens stay right to about 1%.
                np.save(file, np.log(np.maximum(probabilities, _SMALLEST_PROBABILITY)).astype(np.float16))
        return np.exp(np.load(path), dtype=np.float32)


class _Layer:
    def __init__(self, network: CachedNetwork, blender: Blender) -> None:
        self._network, self._blender = network, blender

    def blend(self, scores: Scores, before: str, context: Context, *, wait: bool, ahead: bool) -> bool:
        self._blender.blend(scores, self._network.next_tokens(passage(before)), before, context)
        return True
