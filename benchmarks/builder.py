"""Sets the builder beside KenLM.

    python benchmarks/builder.py speed KENLM_BIN CORPUS_FOLDER       time and memory of both
    python benchmarks/builder.py scale KENLM_BIN CORPUS_FOLDER       Foretype on the corpus, and on ten times it
    python benchmarks/builder.py perplexity KENLM_BIN CORPUS_FOLDER  Kneser-Ney in both, on the same tokens

KENLM_BIN holds lmplz, build_binary and query. Linux only: memory is read from /proc.
"""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np

from keyboard_app.language.tokenizer import LINE, UNKNOWN, tokenize
from keyboard_app.language.vocabulary import UNKNOWN_ID, Vocabulary
from model_builder.arpa.writing import write_arpa
from model_builder.build import Pruned
from model_builder.counted import count
from model_builder.evaluation.perplexity import perplexity, rows_to_score
from model_builder.progress import Progress
from model_builder.recipe import Recipe, Source
from model_builder.spool import Spool
from model_builder.text.corpus import read_corpus
from model_builder.text.lines import hold_out, read_lines
from model_builder.text.sources import Text

QUIET = Progress()


def measure(*command: object) -> tuple[float, float]:
    """Seconds, and the peak in gigabytes of the command and its child processes together."""
    started, peak = time.perf_counter(), 0
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(OSError):
                children = (path.read_text() for path in Path(f"/proc/{process.pid}/task").glob("*/children"))
                family = [process.pid, *" ".join(children).split()]
                peak = max(peak, sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in family))
            time.sleep(0.02)
    if process.returncode:
        sys.exit(f"{command[0]} failed")
    return time.perf_counter() - started, peak * 4096 / 1e9


def foretype(folder: Path, *sources: Path) -> tuple[float, float]:
    return measure(sys.executable, "-m", "model_builder", "build", *sources, "-o", folder / "model.msgpack")


def write_tokens(texts: Iterable[Text], path: Path, vocabulary: Vocabulary | None = None) -> None:
    """With the builder's own fast tokenizing, as the model's words if there is a model."""
    with Spool(10**10) as spool, open(path, "w", encoding="utf-8") as file:
        corpus = read_corpus((Text(0, text.lines) for text in texts), [1], spool)
        if vocabulary:
            forms = [vocabulary.forms[vocabulary.id_of(form)] for form in corpus.forms]
        else:
            forms = [form.lower() for form in corpus.forms]
        # lmplz keeps <unk> for itself and refuses to train on it.
        names = np.array([{LINE: "\n", UNKNOWN: "<long> "}.get(form, form + " ") for form in forms], object)
        for block in corpus.blocks:
            file.write("".join(names[spool.get(block.tokens)[1:]].tolist()))


def speed(kenlm: Path, corpus: Path, folder: Path) -> None:
    recipe, tokens, arpa = Recipe((Source(corpus),)), folder / "tokens.txt", folder / "kenlm.arpa"
    ours, our_peak = foretype(folder, corpus)
    started = time.perf_counter()
    write_tokens(read_lines(recipe, QUIET), tokens)
    tokenizing = time.perf_counter() - started
    options = ["-o", 5, "-S", "4G", "-T", folder, "--prune", 0, 0, 1, 1, 1, "--text", tokens, "--arpa", arpa]
    estimating, peak = measure(kenlm / "lmplz", *options)
    packing, _ = measure(kenlm / "build_binary", arpa, folder / "kenlm.binary")
    print(f"Foretype {ours:.1f} s, {our_peak:.2f} GB")
    print(
        f"KenLM: tokenizing {tokenizing:.1f} s, lmplz {estimating:.1f} s, build_binary {packing:.1f} s, {peak:.2f} GB"
    )
    theirs = estimating + packing
    print(f"ratio {ours / (tokenizing + theirs):.2f}, or {ours / theirs:.2f} without KenLM's tokenizing")


def scale(_kenlm: Path, corpus: Path, folder: Path) -> None:
    """Each further copy has the words of every line shuffled, so that its n-grams are new ones."""
    chance = np.random.default_rng(0)
    copies = [folder / f"copy{number}.txt" for number in range(9)]
    for text in read_lines(Recipe((Source(corpus),)), QUIET):
        words = np.array(f"{text.lines}\n".replace("\n", " \0 ").split(), object)
        ends = words == "\0"
        for copy in copies:
            order = np.argsort(np.cumsum(ends) - 0.001 * ends + 0.99 * chance.random(len(words)) * ~ends)
            with open(copy, "a", encoding="utf-8") as file:
                file.write(" ".join(words[order].tolist()).replace("\0", "\n"))
    once, tenfold = foretype(folder, corpus), foretype(folder, corpus, *copies)
    print(f"once {once[0]:.1f} s, {once[1]:.2f} GB; ten times {tenfold[0]:.1f} s, {tenfold[1]:.2f} GB")
    print(f"ratio {tenfold[0] / once[0]:.1f}")


def same_perplexity(kenlm: Path, corpus: Path, folder: Path) -> None:
    recipe = Recipe((Source(corpus),), "en", max_words=2_000_000, size=1900)
    train, test, theirs, ours = (folder / name for name in ("train", "test", "kenlm.arpa", "foretype.arpa"))
    with Spool(10**10) as spool:
        lazy_training, held = hold_out(read_lines(recipe, QUIET), 0.1, 20_000, 0, spool)
        training = list(lazy_training)
        counted = count(training, recipe, spool, QUIET, whole=True)
        pruned = Pruned(counted, recipe, QUIET)
        lines = [text.lines for text in held]
        rows = rows_to_score(counted, lines, recipe.order)
        print(f"Foretype: {perplexity(counted, pruned.smoother, rows, QUIET):.3f} on {len(rows):,} tokens")
        write_arpa(ours, pruned.vocabulary, pruned.smoother.unigrams, pruned.contexts(marks=True), recipe.order)
    vocabulary = pruned.vocabulary
    write_tokens(training, train, vocabulary)
    with open(test, "w", encoding="utf-8") as file:
        for line in lines:
            if ids := [vocabulary.id_of(token) for token in tokenize(line)[1:]]:
                print(*("<new>" if token == UNKNOWN_ID else vocabulary.forms[token] for token in ids), file=file)
    measure(kenlm / "lmplz", "-o", 5, "-S", "4G", "-T", folder, "--text", train, "--arpa", theirs)
    for name, arpa in (("KenLM", theirs), ("KenLM reading Foretype's ARPA file", ours)):
        with open(test) as questions:
            summary = subprocess.run(
                [kenlm / "query", "-v", "summary", arpa], stdin=questions, capture_output=True, text=True
            )
        print(f"{name}:", *re.findall(r"excluding OOVs:\s+(\S+)", summary.stdout) or [summary.stderr])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        job = {"speed": speed, "scale": scale, "perplexity": same_perplexity}[sys.argv[1]]
        job(Path(sys.argv[2]), Path(sys.argv[3]), Path(scratch))
