import bz2
import gzip
import json
import lzma
import math
import os
import signal
import subprocess
import zipfile
from dataclasses import fields

import pytest

from keyboard_app import Predictor
from keyboard_app.errors import ForetypeError
from keyboard_app.language.model_file import encode_model
from keyboard_app.language.tokenizer import tokenize
from model_builder.build import build
from model_builder.progress import Progress
from model_builder.recipe import METHODS, Recipe, Source
from model_builder.recipe_file import read_recipe
from model_builder.spool import Spool
from model_builder.text.corpus import read_corpus
from model_builder.text.sources import Text
from tests.support.commands import assert_one_sentence, program, run
from tests.support.models import made_up_text, model_from, saved

POSIX = pytest.mark.skipif(os.name == "nt", reason="POSIX signals and limits")


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "corpus.txt"
    path.write_text(made_up_text(2000))
    return path


@pytest.fixture(scope="module")
def large_corpus(tmp_path_factory):
    """Large enough for worker processes."""
    path = tmp_path_factory.mktemp("large") / "large.txt"
    path.write_text("".join(made_up_text(6000, seed, words=4000) * 12 for seed in range(5)))
    return path


@pytest.fixture
def output(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out" / "model.msgpack"


def test_the_builder_tokenizes_as_the_app_does():
    text = 'He said "stop."\r\n\n \n😀\nDr. Who’s e.g. 3.5 www.a.org/x café\u2028नमस्ते! (a-b)'
    corpus = read_corpus([Text(0, text)], [1], Spool(0))
    assert [corpus.forms[token] for token in corpus.spool.get(corpus.blocks[0].tokens)] == [*tokenize(text), "<s>"]


def test_folders_compression_archives_and_standard_input(tmp_path, output):
    folder = tmp_path / "texts"
    (folder / "deep").mkdir(parents=True)
    for name, pack in {"a.txt.xz": lzma.compress, "deep/b.GZ": gzip.compress, "c.bz2": bz2.compress}.items():
        (folder / name).write_bytes(pack(f"qq{name[0]}word here".encode()))
    with zipfile.ZipFile(folder / "more.zip", "w") as archive:
        archive.writestr("page.html", "<p>qqzip <script>qqscript</script>")
    (folder / ".hidden").write_text("qqhidden")
    (folder / "broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    done = run("foretype-model", "build", folder, "-", "-o", output, input="qqpipe")
    assert (done.returncode, done.stdout) == (0, "")
    assert "broken.pdf" in done.stderr
    assert set(Predictor(output).words("x qq", 9)) == {"qqaword", "qqdword", "qqcword", "qqzip", "qqpipe"}


def test_same_input_same_bytes_whatever_the_memory(large_corpus, tmp_path):
    for seed, memory in (("1", "4GB"), ("2", "500MB")):
        environment = {**os.environ, "PYTHONHASHSEED": seed}
        done = run("foretype-model", "build", large_corpus, "--memory", memory, "-o", tmp_path / seed, env=environment)
        assert "Wrote" in done.stderr
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


def test_encoding_and_line_ends_do_not_change_the_model(tmp_path):
    text = "Le café est fermé.\nÀ bientôt, chère amie, j’espère.\n"
    path, models = tmp_path / "text.txt", []
    for encoding, end in (("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n\r\n"), ("cp1252", "\r")):
        path.write_bytes(text.replace("\n", end).encode(encoding))
        models.append(encode_model(build(Recipe((Source(path),)), Progress())))
    assert models[1:] == models[:-1]


@pytest.mark.parametrize(("weights", "first"), [((5, 1), "tea"), ((0.1, 0.5), "coffee")])
def test_a_recipe_weighs_its_sources_and_flags_override_it(tmp_path, output, weights, first):
    recipe = "order = 2\n"
    for drink, weight in zip(("tea", "coffee"), weights, strict=True):
        (tmp_path / drink).write_text(f"drink {drink}\n" * 3)
        recipe += f'[[sources]]\npath = "{drink}"\nweight = {weight}\ncredit = "the {drink} people"\n'
    (tmp_path / "recipe.toml").write_text(recipe)
    run("foretype-model", "build", tmp_path / "recipe.toml", "--order", 3, "-o", output)
    predictor = Predictor(output)
    assert predictor.words("drink ")[0] == first
    assert (predictor.model.header.order, predictor.model.header.sources[0]["credit"]) == (3, "the tea people")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("order = ", "line 1|end of document"),
        ("ordr = 3", "'order' meant"),
        ('order = "3"', "whole number"),
        ("order = 9", "from 1 to 6"),
        ("version = 2", "newer"),
        ("order = 3", r"no \[\[sources"),
        ("[[sources]]\nweight = 1", "no path"),
        ('[[sources]]\npath = "a"\nweight = nan', "weight must be"),
        ('size = "big"', "not a size"),
        ('method = "magic"', "one of mle"),
        ("discounts = [1.5]", "less than its count"),
    ],
)
def test_bad_recipes(tmp_path, text, cause):
    (tmp_path / "recipe.toml").write_text(text)
    with pytest.raises(ForetypeError, match=cause):
        read_recipe(tmp_path / "recipe.toml")


def test_the_shipped_recipes_load_and_every_key_is_documented(pytestconfig):
    recipes = sorted(pytestconfig.rootpath.glob("model_builder/recipes/*/recipe.toml"))
    assert [read_recipe(path).language for path in recipes] == ["de", "en", "es", "fr"]
    manual = (pytestconfig.rootpath / "docs/builder.md").read_text("utf-8")
    assert [key.name for key in fields(Recipe) + fields(Source) if f"`{key.name}`" not in manual] in ([], ["sources"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b" \n\n", "empty"), (b"1 2 3 !", "no words"), (bytes(range(256)) * 9, "binary")],
)
def test_a_bad_corpus_leaves_the_old_model(corpus, output, content, cause):
    corpus.write_bytes(content)
    output.write_text("old")
    assert_one_sentence(run("foretype-model", "build", corpus, "-o", output), cause)
    assert [path.read_text() for path in output.parent.iterdir()] == ["old"]


def test_bad_paths(corpus, tmp_path, output):
    assert_one_sentence(run("foretype-model", "build", tmp_path / "none", "-o", output), "does not exist")
    assert_one_sentence(run("foretype-model", "build", corpus, "-o", tmp_path / "a/b"), "folder does not exist")
    assert_one_sentence(run("foretype-model", "build", corpus, "-o", tmp_path), "is a folder")
    assert_one_sentence(run("foretype-model", "build", corpus, "-o", corpus), "one of the inputs")


def test_the_output_never_replaces_a_file_that_is_read(corpus, tmp_path):
    text, words = corpus.read_text(), tmp_path / ".words"
    words.write_text("zebra")
    assert_one_sentence(run("foretype-model", "build", tmp_path, "-o", corpus), "one of the inputs")
    assert_one_sentence(run("foretype-model", "build", corpus, "--top-up", words, "-o", words), "one of the inputs")
    assert (corpus.read_text(), words.read_text()) == (text, "zebra")
    for _ in range(2):
        assert run("foretype-model", "build", tmp_path, "-o", tmp_path / "own.msgpack").returncode == 0
    assert_one_sentence(run("foretype-model", "report", tmp_path, "-o", tmp_path / "own.msgpack"), "one of the inputs")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("text", ["hello", "hello there\n" * 50])
def test_the_smallest_corpora_build(tmp_path, method, text):
    assert Predictor(saved(model_from(tmp_path, text, method=method), tmp_path / "m")).words("")[0] == "Hello"


@POSIX
@pytest.mark.parametrize("memory", ["4GB", "500MB"])
def test_a_full_disk_leaves_the_old_model_and_no_litter(corpus, output, memory):
    import resource

    output.write_text("old")
    done = run(
        *("foretype-model", "build", corpus, "-o", output, "--memory", memory),
        env={**os.environ, "TMPDIR": str(output.parent)},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)),
    )
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("foretype-model: Cannot write")
    assert [path.read_text() for path in output.parent.iterdir()] == ["old"]


@POSIX
def test_ctrl_c_leaves_the_old_model_and_no_litter(large_corpus, output):
    output.write_text("old")
    command = [program("foretype-model"), "build", "-", "--memory", "2GB", "-o", output]
    environment = {**os.environ, "TMPDIR": str(output.parent)}
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=environment,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job's children ignore it.
    ) as process:
        process.stdin.write(large_corpus.read_bytes())  # Returns only once the build is under way.
        os.killpg(process.pid, signal.SIGINT)
        errors = process.communicate(timeout=60)[1]
    assert (process.returncode, b"Traceback" in errors) == (130, False)
    assert [path.read_text() for path in output.parent.iterdir()] == ["old"]


def test_compare_and_evaluate(corpus, tmp_path):
    figures = json.loads(run("foretype-model", "compare", corpus, "--json", "-o", tmp_path / "all").stdout)
    assert tuple(figures) == METHODS
    perplexities = {method: row["perplexity"] for method, row in figures.items()}
    assert (perplexities.pop("mle"), perplexities.pop("stupid-backoff")) == (math.inf, None)
    assert min(perplexities, key=perplexities.get) == "kneser-ney"
    assert all(5 < row["top1"] < row["top3"] < 100 for row in figures.values())
    table = run("foretype-model", "compare", corpus, "--order", 2).stdout.splitlines()
    assert table[1].split()[:2] == ["mle", "infinite"]

    corpus.write_text(made_up_text(50, seed=9) + "unheard\n")
    measured = json.loads(run("foretype-model", "evaluate", tmp_path / "all/katz.msgpack", corpus, "--json").stdout)
    assert measured["words"] == len(corpus.read_text().split())
    assert 0 < measured["unknown"] < measured["top1"] < measured["top5"]
    assert measured["saved"] > 20


def test_inspect_and_arpa(corpus, output, tmp_path):
    corpus.write_text("feed the cat\nfeed the dog\nfeed the cat.\nfeed me\n")
    run("foretype-model", "build", corpus, "--method", "mle", "-o", tmp_path / "first", "--arpa", tmp_path / "a.arpa")
    run("foretype-model", "import", tmp_path / "a.arpa", "-o", output)
    assert "corpus.txt" in run("foretype-model", "inspect", tmp_path / "first").stdout
    for path in (tmp_path / "first", output):
        facts = json.loads(run("foretype-model", "inspect", path, "feed the", "-k", 2, "--json").stdout)
        assert (facts["order"], facts["words"], facts["bytes"]["file"]) == (5, 5, path.stat().st_size)
        assert [(row["token"], round(row["probability"], 2), row["order"]) for row in facts["followers"]] == [
            ("cat", 0.67, 4),
            ("dog", 0.33, 4),
        ]
