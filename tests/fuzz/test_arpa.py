import pytest

from keyboard_app import Predictor
from model_builder.arpa.importing import import_arpa
from model_builder.arpa.writing import write_arpa
from model_builder.build import Pruned
from model_builder.progress import Progress
from model_builder.recipe import Recipe
from tests.support.fuzzing import damaged_bytes, fuzz
from tests.support.models import counted_from, saved

TEXT = "We met in May.\nwe met at the café, and you may too\nthe café is 20 years old\n"
FIELDS = [
    "-inf",
    "inf",
    "0",
    "-0",
    "29",
    "-99",
    "-400",
    "-1e300",
    "1e-5",
    "<s>",
    "</s>",
    "<UNK>",
    "WE",
    "\xad",
    "'",
    "",
]

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_arpa(tmp_path):
    path = tmp_path / "model.arpa"
    pruned = Pruned(*counted_from(tmp_path, TEXT, language="it"), Progress())
    write_arpa(path, pruned.vocabulary, pruned.smoother.unigrams, pruned.contexts(marks=True), 5)
    good = path.read_text("utf-8")

    def make(rng):
        match rng.randrange(4):
            case 0:
                return damaged_bytes(good.encode(), rng)
            case 1:  # One word or number, wherever it comes.
                return good.replace(rng.choice(good.split()), rng.choice(FIELDS)).encode()
        column, field, share = rng.choice([0, 2]), rng.choice(FIELDS), rng.choice([0.02, 0.3, 1])
        rows = [line.split("\t") for line in good.splitlines()]
        for row in rows:
            if len(row) > max(column, 1) and rng.random() < share:
                row[column] = field
        return "\n".join(map("\t".join, rows)).encode()

    def use(data):
        path.write_bytes(data)
        model = saved(import_arpa(path, Recipe(language="it"), Progress()), tmp_path / "model.msgpack")
        try:
            predictor = Predictor(model)
        except Exception as error:
            raise AssertionError("What was imported does not open") from error
        for text in ("", "we met at the ", "we met at the c", "the cfae"):
            assert all(0 <= found.probability <= 1.001 for found in predictor.suggest(text))

    worked, refused = fuzz(make, use, 200)
    assert worked > 10 and refused > 10
