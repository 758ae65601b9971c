"""Times the neural layer on a text, in under two minutes. The model must be installed in the profile.

    python -m benchmarks.neural TEXT_FILE

The text needs 1,500 words or more. Linux only.
"""

import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import megabytes, spread
from keyboard_app import Predictor
from keyboard_app.language.tokenizer import word_spans
from keyboard_app.neural.layer import NeuralLayer
from keyboard_app.prediction.context import Context
from keyboard_app.prediction.phrases import with_phrase
from keyboard_app.prediction.ranking import Scores
from keyboard_app.profile.folder import profile_folder

PATIENT_WORDS, WINDOW_WORDS = 1000, 200
MESSAGE_WORDS = 25
# Ten keys a second is faster than nearly anyone types.
KEY_SECONDS = 0.1
LETTERS_TYPED = 2


class Watched(NeuralLayer):
    was_ready = False

    def blend(self, scores: Scores, before: str, context: Context, *, wait: bool, ahead: bool) -> bool:
        is_ready = super().blend(scores, before, context, wait=wait, ahead=ahead)
        if not ahead:
            self.was_ready = is_ready
        return is_ready


def main() -> None:
    text = Path(sys.argv[1]).read_text(encoding="utf-8")
    starts = [start for start, _ in word_spans(text)]
    predictor = Predictor()
    print(f"table alone: {megabytes(os.getpid())}")
    windows(predictor, text, starts[-WINDOW_WORDS:])
    patient(predictor, text, starts[-PATIENT_WORDS:])


def patient(predictor: Predictor, text: str, starts: list[int]) -> None:
    """Each question is the first of a new word; later letters do not run the network."""
    started = time.perf_counter()
    layer = NeuralLayer(profile_folder(), predictor.model, patient=True, failed=sys.exit)
    print(f"patient: loads in {time.perf_counter() - started:.2f} s")
    predictor.use_layers(None, layer)
    messages = (text[starts[place - place % MESSAGE_WORDS] : start] for place, start in enumerate(starts))
    print(f"  a new word in a short message: {spread(list(timed(predictor, messages)))}")
    seconds = list(timed(predictor, (text[:start] for start in starts)))[1:]
    print(f"  a new word in a long text: {spread(seconds)}")
    print(f"  read afresh for {sum(each > 0.1 for each in seconds)} of them, in at most {max(seconds):.2f} s")
    layer.close()


def timed(predictor: Predictor, questions: Iterator[str]) -> Iterator[float]:
    for question in questions:
        started = time.perf_counter()
        predictor.words(question)
        yield time.perf_counter() - started


def windows(predictor: Predictor, text: str, starts: list[int]) -> None:
    layer = Watched(profile_folder(), predictor.model, patient=False, failed=print)
    predictor.use_layers(None, layer)

    def press(before: str) -> float:
        started = time.perf_counter()
        with_phrase(predictor, before, predictor.words(before), 5)
        seconds = time.perf_counter() - started
        time.sleep(max(KEY_SECONDS - seconds, 0))
        return seconds

    def catch_up(before: str) -> str:
        started, layer.was_ready = time.perf_counter(), False
        longest = press(before)
        while not layer.was_ready and time.perf_counter() < started + 10:
            longest = max(longest, press(before))
        return f"ready within {time.perf_counter() - started:.1f} s, longest call {1000 * longest:.1f} ms"

    print(f"windows, at the end of a long text: {catch_up(text[: starts[0]])}")
    ends, letters, in_time = [], [], 0
    for start in starts[1:]:
        layer.was_ready = True  # The predictor may have the answer already, from a guess.
        ends.append(press(text[:start]))
        in_time += layer.was_ready
        word = text[start : start + LETTERS_TYPED]
        letters += [press(text[:start] + word[:typed]) for typed in range(1, len(word) + 1) if word[:typed].isalpha()]
    print(f"  at a word's end: {spread(ends)}, longest {1000 * max(ends):.1f} ms; {in_time / len(ends):.1%} in time")
    print(f"  within a word: {spread(letters)}")
    print(f"  a pasted megabyte: {catch_up(text * (1_000_000 // len(text)) + text[: len(text) // 2] + ' ')}")
    time.sleep(2)
    used = time.process_time()
    time.sleep(3)
    print(f"  idle: {(time.process_time() - used) / 3:.3%} of a core; {megabytes(os.getpid())}")
    layer.close()


if __name__ == "__main__":
    main()
