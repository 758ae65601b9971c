"""Tells scripts apart, above all those that put no spaces between words, which the tokenizer cannot split."""

import unicodedata

import regex

from keyboard_app.translation import tr

NO_SPACES = tr("its words are not separated by spaces, which Foretype needs")

# Runs longer than single words are. Text that a word segmenter has spaced out passes.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー、，。]{7,}|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]{16,}"
_SAMPLE = 20_000
_NEAR_CARET = 40


def script_of(letter: str) -> str:
    """Such as "LATIN" or "CYRILLIC"."""
    return unicodedata.name(letter, "").partition(" ")[0]


def lacks_spaces(text: str) -> bool:
    sample = text[:_SAMPLE]
    if sample.isascii():
        return False
    return 2 * sum(map(len, regex.findall(_UNSPACED, sample))) > len("".join(sample.split()))


def why_no_suggestions(before: str) -> str:
    """A sentence for someone who is typing such text, or "" for anyone else."""
    sentence = tr("There are no suggestions for this text: {reason}.", reason=NO_SPACES)
    return sentence if lacks_spaces(before[-_NEAR_CARET:]) else ""
