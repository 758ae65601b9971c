"""Several words at once, when each is near certain."""

from keyboard_app.language.tokenizer import unfinished_word
from keyboard_app.prediction.predictor import Predictor

# The share that a word needs, among all that could stand in its place.
_FIRST_WORD = 0.45
_LATER_WORDS = 0.6
_MOST_WORDS = 4


def with_phrase(predictor: Predictor, text: str, words: list[str], slots: int) -> list[str]:
    """The last slot goes to the first word and what will follow it, if that is sure enough."""
    if slots < 3 or not words or predictor.likeliest(text, _FIRST_WORD) != words[0]:
        return words
    before, phrase = text.removesuffix(unfinished_word(text)), [words[0]]
    while len(phrase) < _MOST_WORDS:
        word = predictor.likeliest(f"{before}{' '.join(phrase)} ", _LATER_WORDS, ahead=True)
        if word is None or word.casefold() in map(str.casefold, phrase):
            break
        phrase.append(word)
    return [*words[: slots - 1], " ".join(phrase)] if len(phrase) > 1 else words
