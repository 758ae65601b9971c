"""Small models, made by the real builder."""

import random

from keyboard_app.language.model_file import encode_model
from model_builder.build import build
from model_builder.counted import count
from model_builder.progress import Progress
from model_builder.recipe import Recipe, Source
from model_builder.spool import Spool
from model_builder.text.lines import read_lines


def model_from(folder, text, language="en", **keys):
    corpus = folder / "corpus.txt"
    corpus.write_text(text, encoding="utf-8")
    return build(Recipe((Source(corpus),), language, **keys), Progress())


def counted_from(folder, text, language="en", **keys):
    corpus = folder / "corpus.txt"
    corpus.write_text(text, encoding="utf-8")
    recipe = Recipe((Source(corpus),), language, **keys)
    return count(read_lines(recipe, Progress()), recipe, Spool(10**9), Progress(), whole=True), recipe


def saved(model, path):
    path.write_bytes(b"".join(encode_model(model)))
    return path


def made_up_text(lines, seed=1, words=300):
    """Word-like text in which some words are common and each word has its favourite followers."""
    chance = random.Random(seed)
    syllables = [first + second for first in "bdfgklmnprstvz" for second in "aeiou"]
    vocabulary = [a + b + "x" for a in syllables for b in syllables]
    random.Random(0).shuffle(vocabulary)
    weights = [1 / rank**1.3 for rank in range(1, words + 1)]
    result = []
    for _ in range(lines):
        line, previous = [], 0
        for rank in chance.choices(range(words), weights, k=chance.randint(1, 9)):
            previous = (rank + 7 * previous) % words if chance.random() < 0.3 else rank
            line.append(vocabulary[previous])
        result.append(" ".join(line))
    return "\n".join(result) + "\n"
