"""What to build a model from, and how. Each option is a command-line flag and a key of a recipe file."""

import math
import os
import re
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from keyboard_app.errors import ForetypeError
from keyboard_app.language.model_file import LONGEST_ORDER

METHODS = ("mle", "add-one", "good-turing", "katz", "absolute", "kneser-ney", "stupid-backoff")
GENERAL, READING, CLEANING, WORDS, SMOOTHING, PRUNING = "model", "reading", "cleaning", "words", "smoothing", "pruning"
# Foretype's word lists and rules go by two-letter codes.
_SHORT_CODES = dict(
    pair.split(":")
    for pair in "aze:az cat:ca deu:de ell:el eng:en fra:fr fre:fr ger:de gre:el ita:it spa:es tur:tr".split()
)


def option(default: Any, group: str, meaning: str, *, within: tuple[float, float] | None = None, **more: Any) -> Any:
    return field(default=default, metadata={"group": group, "help": meaning, "within": within, **more})


@dataclass(frozen=True)
class Source:
    path: Path
    weight: float = 1.0
    licence: str = ""
    credit: str = ""
    author: str = ""
    column: str = ""

    def __post_init__(self) -> None:
        _check_range("weight", self.weight, 0.001, 1000)

    @property
    def name(self) -> str:
        """Without its folders, which are no business of whoever gets the model."""
        name = Path(os.path.abspath(self.path)).name.encode(errors="replace").decode()
        return re.sub(r"(?i)\.(xz|gz|bz2)$", "", name)

    def files(self) -> list[Path]:
        """In an order that is the same on every system. Hidden files are not part of a corpus."""
        if str(self.path) != "-" and not os.path.exists(self.path):
            raise ForetypeError(f"The source {self.path} does not exist.")
        if not self.path.is_dir():
            return [self.path]
        names = sorted(path.relative_to(self.path).parts for path in self.path.rglob("*") if path.is_file())
        return [self.path.joinpath(*parts) for parts in names if not any(p.startswith(".") for p in parts)]


@dataclass(frozen=True)
class Recipe:
    sources: tuple[Source, ...] = ()

    language: str = option("", GENERAL, "a code such as de; else it is told from the text", metavar="CODE")
    licence: str = option("", GENERAL, "the model's licence, for its header", metavar="TEXT")
    order: int = option(5, GENERAL, "the longest n-gram", within=(1, LONGEST_ORDER))
    memory: float = option(
        4000.0, GENERAL, "memory to stay within; the rest goes to disk", within=(500, 1e7), size=True
    )

    author: str = option("", READING, "in mail and chats, read only this person's messages", metavar="NAME")
    column: str = option("", READING, "in CSV and JSON Lines, the column to read", metavar="NAME")

    sample: float = option(0.0, CLEANING, "use a random share (0.1) or number (5000) of the lines", within=(0, 1e12))
    seed: int = option(0, CLEANING, "decides which lines a sample takes", within=(0, 2**63))
    drop_duplicates: bool = option(False, CLEANING, "use each distinct line once")
    drop_profanity: bool = option(False, CLEANING, "treat offensive words as unknown")
    drop_urls: bool = option(False, CLEANING, "leave out web and e-mail addresses")
    drop_numbers: bool = option(False, CLEANING, "leave out numbers")
    drop_punctuation: bool = option(False, CLEANING, "leave out punctuation")
    drop_symbols: bool = option(False, CLEANING, "leave out symbols such as & and $")
    drop_stopwords: bool = option(False, CLEANING, 'leave out words such as "the" and "of"')
    dictionary: tuple[Path, ...] = option((), CLEANING, "treat words not in this list as unknown; contractions stay")
    stem: bool = option(False, CLEANING, "reduce words to their Snowball stems, for analysis")
    cut: str = option("line", CLEANING, "where a context ends", choices=("line", "sentence", "clause"))
    min_word_count: int = option(1, CLEANING, "treat rarer words as unknown", within=(1, 1e12))

    max_words: int = option(120_000, WORDS, "the most words to keep", within=(1, 2_000_000))
    spelling: tuple[Path, ...] = option((), WORDS, "a dictionary to weed out misspellings by; names and slang stay")
    top_up: tuple[Path, ...] = option((), WORDS, "words to include even if the corpus lacks them")
    extra_words: tuple[Path, ...] = option((), WORDS, "words to include, written exactly as listed")
    not_words: tuple[Path, ...] = option((), WORDS, "words to keep out")
    stopwords: tuple[Path, ...] = option((), WORDS, "the stop words, in place of the language's own")
    offensive: tuple[Path, ...] = option((), WORDS, "the offensive words, in place of the language's own")
    not_offensive: tuple[Path, ...] = option((), WORDS, "words never to count as offensive")

    method: str = option("kneser-ney", SMOOTHING, "how counts become probabilities", choices=METHODS)
    discounts: tuple[float, ...] = option((), SMOOTHING, "for counts of 1, 2, 3...; else estimated", within=(0.001, 9))
    add_k: float = option(1.0, SMOOTHING, "what add-one adds to each count", within=(1e-9, 1000))
    backoff_factor: float = option(0.4, SMOOTHING, "stupid-backoff's factor for each step", within=(0.001, 1))

    size: float = option(32.0, PRUNING, "the largest the file may be", within=(0.05, 1900), size=True)
    min_counts: tuple[int, ...] = option((), PRUNING, "the fewest uses for a pair, a triple...", within=(1, 1e12))
    quantiles: tuple[float, ...] = option((), PRUNING, "drop this share of pairs, triples...", within=(0, 0.999))
    progressive: float = option(0.0, PRUNING, "drop the rarest words up to this share of all uses", within=(0, 0.99))
    min_gain: float = option(0.0, PRUNING, "drop contexts that add fewer bits than this", within=(0, 1e9))

    def __post_init__(self) -> None:
        language = re.split("[-_]", self.language.lower())[0]  # "pt-BR" is "pt".
        object.__setattr__(self, "language", _SHORT_CODES.get(language, language))
        for key in fields(self):
            value = getattr(self, key.name)
            if within := key.metadata.get("within"):
                for number in value if isinstance(value, tuple) else [value]:
                    _check_range(key.name, number, *within)
            if value not in (choices := key.metadata.get("choices", [value])):
                raise ForetypeError(f'{key.name} must be one of {", ".join(choices)}, not "{value}".')
        if not re.fullmatch("([a-z]{2,3})?", self.language):
            raise ForetypeError(f'language must be a code such as "en" or "de", not "{self.language}".')
        if self.sample > 1 and self.sample % 1:
            raise ForetypeError(f"sample must be a share up to 1 or a whole number of lines, not {self.sample}.")
        if any(value >= count for count, value in enumerate(self.discounts, 1)):
            raise ForetypeError("Each of the discounts must be less than its count: the first below 1, and so on.")

    def weights(self) -> list[float]:
        """Scaled so that some source counts as it stands, and rounded so that their sums are exact."""
        given = [source.weight for source in self.sources]
        unit = min(max(given), max(min(given), 1))
        return [max(round(weight / unit * 1024), 1) / 1024 for weight in given]


def megabytes(text: str) -> float:
    """A size such as "6", "500k", "32MB" or "4G"."""
    match = re.fullmatch(r"(\d+\.?\d*|\.\d+) ?([kmg]?)i?b?", text.strip().lower())
    if not match:
        raise ForetypeError(f'"{text}" is not a size such as 32MB or 4GB.')
    return float(match[1]) * {"k": 0.001, "g": 1000}.get(match[2], 1)


def _check_range(name: str, value: float, least: float, most: float) -> None:
    if not (least <= value <= most and math.isfinite(value)):
        raise ForetypeError(f"{name} must be from {least:,.12g} to {most:,.12g}, not {value}.")
