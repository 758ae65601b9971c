"""Word lists: dictionaries, stop words and offensive words."""

import fnmatch
import re
from collections.abc import Iterable
from pathlib import Path

from keyboard_app.documents.plain import read_blocks
from keyboard_app.language.letters import lower, tidy
from keyboard_app.language.model_file import read_model
from keyboard_app.language.vocabulary import OFFENSIVE
from keyboard_app.resources import asset, shipped_model
from model_builder.recipe import Recipe

# Hunspell's "word/FLAGS", codespell's "typo->word" and our own "word # comment".
_AFTER_WORD = re.compile(r"(?:/|->|#|\t).*")


def read_words(paths: Iterable[Path]) -> set[str]:
    """One word a line. Phrases are passed over: they say nothing about their single words."""
    text = tidy("\n".join(block for path in paths for block in read_blocks(path)))
    entries = (line.strip() for line in _AFTER_WORD.sub("", "\n".join(text.splitlines())).splitlines())
    return {entry for entry in entries if entry and " " not in entry}


def read_lowered(paths: Iterable[Path], language: str) -> set[str]:
    return {lower(word, language) for word in read_words(paths)}


def stop_words(recipe: Recipe) -> set[str]:
    """Empty for a language that has no list."""
    own = asset(f"words/{recipe.language}/stop.txt")
    return read_lowered(recipe.stopwords or [own] * own.exists(), recipe.language)


class OffensiveWords:
    """The recipe's lists or, without any, the words that the shipped model marks."""

    def __init__(self, recipe: Recipe) -> None:
        entries = read_lowered(recipe.offensive, recipe.language)
        if not recipe.offensive and shipped_model(recipe.language).exists():
            vocabulary = read_model(shipped_model(recipe.language)).vocabulary
            marked = vocabulary.flagged(OFFENSIVE)
            entries = {
                lower(vocabulary.forms[number], recipe.language) for number in marked
            } | vocabulary.other_offensive
        self._allowed = read_lowered(recipe.not_offensive, recipe.language)
        self.listed = {entry for entry in entries if "*" not in entry} - self._allowed
        patterns = sorted(fnmatch.translate(entry) for entry in entries if "*" in entry)
        self._pattern = re.compile("|".join(patterns) or "(?!)")

    def __contains__(self, word: str) -> bool:
        stem = word.removesuffix("'s")
        return stem not in self._allowed and (stem in self.listed or self._pattern.match(stem) is not None)
