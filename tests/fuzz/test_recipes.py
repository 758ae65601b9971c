import json

import pytest

from keyboard_app import Predictor
from model_builder.build import build
from model_builder.progress import Progress
from model_builder.recipe import METHODS
from model_builder.recipe_file import read_recipe
from tests.support.fuzzing import damaged_bytes, damaged_value, fuzz
from tests.support.models import made_up_text, saved

KEYS = {
    "version": 1,
    "language": "it",
    "licence": "CC0",
    "root": ".",
    "order": 3,
    "memory": "1GB",
    "size": "2MB",
    "sample": 0.9,
    "seed": 1,
    "cut": "clause",
    "stem": False,
    "drop_numbers": True,
    "min_word_count": 1,
    "max_words": 100,
    "spelling": ["words.txt"],
    "top_up": ["words.txt"],
    "extra_words": ["words.txt"],
    "offensive": ["words.txt"],
    "discounts": [0.5, 1],
    "add_k": 0.5,
    "backoff_factor": 0.5,
    "min_counts": [1, 1],
    "quantiles": [0, 0.1],
    "progressive": 0.01,
    "min_gain": 0.1,
    "sources": [{"path": "{root}/corpus.txt", "weight": 2, "credit": "Us"}, {"path": "words.txt", "column": "text"}],
}

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{toml(key)} = {toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml, value))}]"
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def test_recipes(tmp_path):
    folder = tmp_path / "inner" / "recipe"  # So that a path such as ".." stays among our own files.
    folder.mkdir(parents=True)
    text = made_up_text(60, words=30)
    (folder / "corpus.txt").write_text(text)
    words = "\n".join([*sorted(set(text.split())), "café/S", "ba*", "teh->the"]).encode()

    def make(rng):
        keys, damage = KEYS | {"method": rng.choice(METHODS)}, rng.randrange(4)
        if damage < 2:
            name = rng.choice([*keys, "sources", "sources"])
            keys[name] = damaged_value(keys[name], rng)
        recipe = "".join(f"{name} = {toml(value)}\n" for name, value in keys.items()).encode()
        recipe = damaged_bytes(recipe, rng) if damage == 2 else recipe
        return recipe, damaged_bytes(words, rng) if damage == 3 else words

    def use(files):
        (folder / "recipe.toml").write_bytes(files[0])
        (folder / "words.txt").write_bytes(files[1])
        recipe = read_recipe(folder / "recipe.toml")
        if not all(source.path.is_relative_to(tmp_path) for source in recipe.sources):
            return  # Damage can name any folder of the machine.
        model = saved(build(recipe, Progress()), tmp_path / "model.msgpack")
        try:
            predictor = Predictor(model, allow_offensive=True)
        except Exception as error:
            raise AssertionError("What was built does not open") from error
        assert predictor.words(text[:40].rpartition(" ")[0] + " ")

    worked, refused = fuzz(make, use, 120)
    assert worked > 10 and refused > 10
