"""Snowball stems, for models that are built to study a corpus."""

from collections.abc import Callable

from keyboard_app.errors import ForetypeError
from keyboard_app.language.letters import lower
from keyboard_app.language.model_file import Model
from keyboard_app.language.tokenizer import is_word
from keyboard_app.translation import tr


def stemmer(language: str) -> Callable[[str], str]:
    """A function from a token to its stem. Marks stay as they are."""
    import Stemmer

    try:
        snowball = Stemmer.Stemmer(language)
    except KeyError:
        raise ForetypeError(
            tr('There is no Snowball stemmer for the language "{language}".', language=language)
        ) from None
    return lambda token: (snowball.stemWord(lower(token, language)) or token) if is_word(token) else token


def id_finder(model: Model) -> Callable[[str], int]:
    """A function from a token to its id, which stems it first if the model's corpus was stemmed."""
    id_of = model.vocabulary.id_of
    if not model.header.stemmer:
        return id_of
    stem = stemmer(model.header.stemmer)
    return lambda token: id_of(stem(token))
