"""What the rules for spaces and capitals need to know about a language and its words."""

from keyboard_app.language.conventions import conventions_of
from keyboard_app.language.letters import tidy
from keyboard_app.language.vocabulary import FIRST_WORD_ID
from keyboard_app.prediction.predictor import Predictor

# Most languages have no list of function words, so one word in a thousand counts as one too.
_COMMON_SHARE = 0.001


class WordFacts:
    def __init__(self, predictor: Predictor) -> None:
        self.language, self.conventions = predictor.language, conventions_of(predictor.language)
        self._predictor = predictor

    def begins_word(self, letters: str) -> bool:
        return self._predictor.begins_word(letters)

    def begins_added_word(self, text: str) -> bool:
        return self._predictor.begins_added_word(text)

    def is_added_word(self, text: str) -> bool:
        """One with marks in it, in just this letter case."""
        return self._predictor.fixed_form(text) == text

    def is_common(self, word: str) -> bool:
        model = self._predictor.model
        number = model.vocabulary.id_of(tidy(word))
        is_frequent = number >= FIRST_WORD_ID and model.table.unigrams.item(number) >= _COMMON_SHARE
        return is_frequent or model.vocabulary.is_stop_word(number)

    def usual_form(self, word: str) -> str:
        """As it is written in mid-sentence: with a capital if it is a name, and in small letters if it is unknown."""
        vocabulary = self._predictor.model.vocabulary
        number = vocabulary.id_of(tidy(word))
        return vocabulary.forms[number] if number >= FIRST_WORD_ID else word.lower()
