import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app import Predictor
from keyboard_app.errors import ForetypeError
from model_builder.arpa.importing import import_arpa
from model_builder.arpa.writing import write_arpa
from model_builder.build import Pruned
from model_builder.progress import Progress
from model_builder.recipe import Recipe
from tests.support.models import counted_from, made_up_text

SMALL = """Made by hand.

\\data\\
ngram 1=6
ngram 2=3

\\1-grams:
-99\t<s>\t-0.30103
-0.69897\t</s>
-0.69897\tRED\t-0.1
-0.52288\tFOX\t-0.2
-0.69897\tHEN
-1\t1990

\\2-grams:
-0.22185\t<s> RED
-0.30103\tRED HEN
-1\tRED 1990

\\end\\
"""


def imported(folder, text):
    (folder / "model.arpa").write_bytes(text.encode())
    return import_arpa(folder / "model.arpa", Recipe(language="xx"), Progress())


def distribution(model, context):
    scores, factor = model.table.scores(model.table.lookup(list(map(model.vocabulary.id_of, context))), 0)
    return dict(zip(model.vocabulary.forms, (scores * factor).tolist(), strict=True))


@pytest.mark.parametrize("text", [SMALL, SMALL.replace("\n", "\r\n").replace("\t", " ")])
def test_import(tmp_path, text):
    model = imported(tmp_path, text)
    after_red = distribution(model, ["red"])
    assert (after_red["hen"], after_red["fox"]) == pytest.approx((0.5, 0.3 * 10**-0.1), rel=0.01)
    assert distribution(model, ["fox"])["hen"] == pytest.approx(0.2 * 10**-0.2, rel=0.01)
    assert Predictor(model).words("") == ["Red", "Fox", "Hen"]


@pytest.mark.parametrize("keys", [{}, {"method": "katz", "order": 3, "min_counts": (4, 2)}, {"order": 1}])
def test_export_is_well_formed_and_imports_as_the_same_model(tmp_path, keys):
    text = made_up_text(300)
    counted, recipe = counted_from(tmp_path, text, **keys)
    pruned, path = Pruned(counted, recipe, Progress()), tmp_path / "out.arpa"
    write_arpa(path, pruned.vocabulary, pruned.smoother.unigrams, pruned.contexts(marks=True), recipe.order)
    ngrams = {tuple(line.split("\t")[1].split()) for line in path.read_text().splitlines() if "\t" in line}
    assert all(ngram[:-1] in ngrams for ngram in ngrams if len(ngram) > 1)
    assert not any("<s>" in ngram[1:] or "</s>" in ngram[:-1] for ngram in ngrams)
    original, copy = pruned._pack(pruned.contexts(marks=True)), imported(tmp_path, path.read_text())
    for line in text.splitlines()[:30]:
        context = ["<s>", *line.split()][:3]
        ours, theirs = distribution(original, context), distribution(copy, context)
        assert np.allclose(list(ours.values()), [theirs[token] for token in ours], rtol=0.08, atol=1e-9)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("\\data\\", "", "not an ARPA file"),
        ("\\end\\", "", "truncated"),
        ("ngram 2=3", "ngram 2=4", "header says 4"),
        ("ngram 2=3", "ngram 2=999999999999", "limit"),
        ("ngram 2=3", "ngram 2=2", "line 18 is one more than the 2"),
        ("-0.69897\tHEN", "-0.69897\tFOX", "line 12 repeats a word"),
        ("RED\t-0.1", "RED\tx", "line 10 should be a log probability"),
        ("RED HEN", "RED OWL", "line 17 has a word that is not among"),
        ("-0.30103\tRED", "nan\tRED", "line 17 should be a log probability"),
    ],
)
def test_bad_files(tmp_path, old, new, cause):
    with pytest.raises(ForetypeError, match=cause):
        imported(tmp_path, SMALL.replace(old, new))


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_lines_are_numbered_across_blocks(tmp_path, end):
    words = [f"-5\t{'w' * 40}{number}" for number in range(200_000)]
    text = end.join(["\\data\\", "ngram 1=200001", "\\1-grams:", *words, "", "oops", "\\end\\"])
    with pytest.raises(ForetypeError, match="line 200005 should be"):
        imported(tmp_path, text)


@given(st.integers(0, len(SMALL)), st.integers(0, 12), st.sampled_from(["", "\n", " ", "\\", "9", "-inf", "é", "<s>"]))
def test_any_damage_gives_a_model_or_a_message(tmp_path_factory, start, length, insert):
    try:
        model = imported(tmp_path_factory.getbasetemp(), SMALL[:start] + insert + SMALL[start + length :])
    except ForetypeError as error:
        assert "model.arpa" in str(error)
    else:
        assert Predictor(model).words("red ")
