"""The texts that constants are fitted on, and the score that most are fitted for."""

import argparse
import statistics
from collections.abc import Iterable, Sequence
from pathlib import Path

from keyboard_app import Predictor
from keyboard_app.documents.plain import read_blocks
from keyboard_app.language.model_file import Model
from keyboard_app.prediction.simulation import simulate

# One message a line.
Text = list[str]


def add_text_arguments(parser: argparse.ArgumentParser, words: int) -> None:
    parser.add_argument("texts", nargs="+", type=Path, metavar="TEXT", help="one message a line; may be compressed")
    meaning = f"words to type from each half of each text ({words})"
    parser.add_argument("--words", type=_positive, default=words, help=meaning)


def add_model_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", default="en", help="a model file, or the code of a shipped language (en)")


def read_halves(path: Path) -> tuple[Text, Text]:
    """The first and the second half. Alternate lines would share their subjects, and flatter the held-out score."""
    lines = [line.strip() for block in read_blocks(path) for line in block.splitlines() if line.strip()]
    if len(lines) < 2:
        raise SystemExit(f"{path} needs two lines at least, so that one can be held out.")
    return lines[: len(lines) // 2], lines[len(lines) // 2 :]


def opening(lines: Iterable[str], words: int) -> Text:
    """As many whole lines as it takes to have so many words."""
    taken = []
    for line in lines:
        if words <= 0:
            break
        taken.append(line)
        words -= len(line.split())
    return taken


def read_texts(paths: Iterable[Path], words: int) -> tuple[list[Text], list[Text]]:
    """A part of each text to tune on, and a part of each to hold out."""
    tuning, held_out = [], []
    for first, second in map(read_halves, paths):
        tuning.append(opening(first, words))
        held_out.append(opening(second, words))
    return tuning, held_out


def new_predictor(model: Model) -> Predictor:
    """Each trial needs its own, since a predictor keeps what it has worked out from the constants.

    The simulated typist makes no slips, so looking for corrections would only take time.
    """
    return Predictor(model, allow_offensive=True, spelling=False)


def percent_saved(predictor: Predictor, texts: Sequence[Text]) -> float:
    """Keystrokes saved, with every text counting the same."""
    return statistics.fmean(simulate(predictor, text).percent_saved for text in texts)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("it must be a whole number above 0")
    return int(text)
