"""Tells the language of a corpus that was given none."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from keyboard_app.language.scripts import script_of
from keyboard_app.language.tokenizer import is_word, tokenize
from model_builder.progress import Progress
from model_builder.recipe import Recipe
from model_builder.text.lines import read_lines
from model_builder.text.sources import Text, take_opening
from model_builder.words.lists import stop_words

UNDETERMINED = "und"  # ISO 639's code for it.
SAMPLE_WORDS = 4000
_OPENING_CHARACTERS = 200_000
_FEWEST_WORDS = 100
_ENGLISH_STOP_SHARE = 0.25
_VOTES = 15
# For text in any other script, chardet names a language that it is not.
_KNOWN_SCRIPTS = ("LATIN", "CYRILLIC", "GREEK", "ARABIC", "HEBREW", "HANGUL")


def read_in_language(recipe: Recipe, progress: Progress) -> tuple[Recipe, Iterator[Text]]:
    """The recipe with its language filled in, and its lines. Standard input can be read only once."""
    texts = read_lines(recipe, progress)
    if recipe.language:
        return recipe, texts
    opening = take_opening(texts, _OPENING_CHARACTERS)
    pieces = [piece for text in opening for piece in text.lines.split()]
    sample = " ".join(pieces[:: len(pieces) // SAMPLE_WORDS + 1])
    return with_language(recipe, list(filter(is_word, tokenize(sample))), progress), chain(opening, texts)


def with_language(recipe: Recipe, words: list[str], progress: Progress) -> Recipe:
    """`words` is a fair sample of the text's, repeats included."""
    language = recipe.language or _guess([word.lower() for word in words])
    if not recipe.language and language != "en":
        taken = "could not be told" if language == UNDETERMINED else f'seems to be "{language}"'
        progress.note(f"The language {taken}. Use --language to name it.")
    return replace(recipe, language=language)


def _guess(words: list[str]) -> str:
    script = Counter(script_of(word[0]) for word in words).most_common(1)[0][0] if words else "LATIN"
    if script not in _KNOWN_SCRIPTS:
        return UNDETERMINED
    english = stop_words(Recipe(language="en"))
    is_english = sum(word in english for word in words) > _ENGLISH_STOP_SHARE * len(words)
    if is_english or (script == "LATIN" and len(words) < _FEWEST_WORDS):
        return "en"
    import chardet  # Slow to load.

    # It judges by a short stretch, and one such stretch is often wrong.
    samples = (" ".join(words[start:] + words[:start]) for start in range(0, len(words), len(words) // _VOTES + 1))
    votes = Counter(chardet.detect(sample.encode())["language"] for sample in samples)
    language, count = votes.most_common(1)[0]
    return language if language and 2 * count > votes.total() else UNDETERMINED
