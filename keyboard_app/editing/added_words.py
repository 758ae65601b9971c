"""Offers the user's verbatim words, such as C++ or an address, whole and in their own letter case."""

from dataclasses import replace

from keyboard_app.editing.buffer import Buffer
from keyboard_app.editing.candidates import Around, Candidate, CandidateKind
from keyboard_app.language.tokenizer import rest_of_word
from keyboard_app.prediction.predictor import Predictor
from keyboard_app.prediction.verbatim import is_verbatim, repeats_of, rest_after, verbatim_key


def with_added_words(predictor: Predictor, buffer: Buffer, predictions: list[Candidate], slots: int) -> list[Candidate]:
    """`predictions` replace only the unfinished word, and may have had their letter case changed."""
    if not predictor.has_verbatim_words:
        return predictions
    begun = predictor.begun_words(buffer.before, slots)
    repeats, tail = repeats_of(begun, buffer.before), max((each.replaces.after for each in predictions), default=0)
    candidates = [Candidate(word, CandidateKind.WORD, Around(length, tail)) for word, length in begun] + [
        replace(candidate, text=own) if (own := predictor.fixed_form(candidate.text)) else candidate
        for candidate in predictions
        if not (repeats and verbatim_key(candidate.text) in repeats)
    ]
    return [_over_its_ending(candidate, buffer) for candidate in candidates]


def _over_its_ending(candidate: Candidate, buffer: Buffer) -> Candidate:
    """With the caret in "Je|an-Luc", all of the name is replaced, and not only "Jean"."""
    typed = candidate.replaces.before
    if not (typed and buffer.after and candidate.is_one_word and is_verbatim(candidate.text)):
        return candidate
    rest = rest_after(candidate.text, buffer.before[-typed:])
    is_there = verbatim_key(buffer.after[: len(rest)]) == verbatim_key(rest)
    if is_there and len(rest) > candidate.replaces.after and not rest_of_word(buffer.after[len(rest) :]):
        return replace(candidate, replaces=Around(typed, len(rest)))
    return candidate
