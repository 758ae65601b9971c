"""Times the Python API and `foretype suggest` on small and large inputs, or soaks `foretype serve`. Linux only.

    python -m benchmarks.answering times TEXT
    python -m benchmarks.answering soak TEXT [--requests N] [--neural]

TEXT is English, and for a soak should hold 100,000 words or more. The commands run on a copy of the profile that
FORETYPE_HOME names, or else on an empty one.
"""

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from benchmarks.measuring import megabytes
from benchmarks.prediction import FORETYPE
from keyboard_app import Predictor
from keyboard_app.language.tokenizer import word_spans
from keyboard_app.resources import LANGUAGES

QUESTIONS = 1000
RUNS = 7
# Linux takes no longer argument than 128 KB.
LONGEST_ARGUMENT = 30_000
SENTENCES = {
    "de": "Wir möchten heute Abend vieleicht noch mit unseren Nachbarn über die Straße gehen.",
    "es": "Mañana tanbien queremos ir con nuestros vecinos a la estación después del trabajo.",
    "fr": "Nous voudrions beacoup aller à l'hôpital avec nos voisins aujourd'hui après le déjeuner.",
}
BAD_LINES = b"", b"[1]", b'{"text": 5}', b'{"text": "a", "k": -1}', b"\xff\xfe", b'{"text": "cut'


def timed(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def show(name: str, seconds: list[float]) -> None:
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    print(f"{name:48} p50 {1000 * cuts[49]:8.3f} ms  p99 {1000 * cuts[98]:8.3f} ms  of {len(seconds)}", flush=True)


def times(text: str) -> None:
    for language in LANGUAGES:
        show(f"Predictor({language!r})", [timed(partial(Predictor, language)) for _ in range(RUNS)])
    megabyte, sample = (text * (1_000_000 // len(text) + 1))[:1_000_000], text[:QUESTIONS]
    ends = range(len(sample))
    inputs: dict[str, Callable[[int], str]] = {
        "a short text": lambda end: sample[end - end % 100 : end],
        "a megabyte": lambda end: megabyte + sample[:end],
        "a 10,000-letter word": lambda end: sample[:end] + "ab" * 5000,
    }
    for name, question in inputs.items():
        for method in (Predictor.words, Predictor.suggest, Predictor.next_letters):
            predictor = Predictor()
            show(f"{method.__name__}, {name}", [timed(partial(method, predictor, question(end))) for end in ends])
    show("words, k=1000", [timed(partial(predictor.words, sample[:end], 1000)) for end in ends])
    for language, sentence in SENTENCES.items():
        predictor = Predictor(language)
        show(f"words, {language}", [timed(partial(predictor.words, sentence[:end])) for end in range(len(sentence))])

    for name, argument in (("a short text", "see you to"), ("a long text", megabyte[:LONGEST_ARGUMENT])):
        run = partial(subprocess.check_output, [FORETYPE, "suggest", "--", argument])
        show(f"foretype suggest, {name}", [timed(run) for _ in range(RUNS)])


def requests(text: str) -> Iterator[tuple[str, bytes]]:
    """Someone types the text, with slips, and has each line learned. Odd requests come between."""
    chance = random.Random(0)
    earlier = ""
    for line in cycle(text.splitlines()):
        for start, end in word_spans(line):
            before, word = earlier + line[:start], line[start:end]
            asked: list[tuple[str, dict[str, object]]] = [("a new word", {"text": before, "phrases": True})]
            asked += [("a letter", {"text": before + word[:typed], "phrases": True}) for typed in (1, 2)]
            if chance.random() < 0.1:
                asked.append(("a misspelling", {"text": before + "".join(chance.sample(word, len(word)))}))
            if chance.random() < 0.01:
                asked.append(("1,000 words", {"text": before, "k": 1000}))
            if chance.random() < 0.001:
                asked.append(("a megabyte", {"text": " " * 1_000_000 + before}))
            yield from ((kind, json.dumps(request).encode()) for kind, request in asked)
            if chance.random() < 0.02:
                yield "a bad line", chance.choice(BAD_LINES)
        yield "learning a line", json.dumps({"learn": line}).encode()
        earlier = f"{earlier}{line}\n"[-2000:]


def soak(text: str, count: int, neural: bool) -> None:
    seconds = defaultdict(list)
    command = [FORETYPE, "serve", *["--neural"] * neural]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        for number, (kind, line) in enumerate(islice(requests(text), count), 1):
            started = time.perf_counter()
            server.stdin.write(line + b"\n")
            server.stdin.flush()
            answer = server.stdout.readline()
            seconds[kind].append(time.perf_counter() - started)
            assert isinstance(json.loads(answer), dict if kind == "a bad line" else list), (kind, answer)
            if number % (count // 10) == 0:
                print(f"after {number:7}: {megabytes(server.pid)}", flush=True)
    assert server.returncode == 0
    for kind, each in seconds.items():
        if len(each) > 1:
            show(kind, each)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("mode", choices=("times", "soak"))
    parser.add_argument("text", type=Path)
    parser.add_argument("--requests", type=int, default=200_000)
    parser.add_argument("--neural", action="store_true")
    options = parser.parse_args()
    text = options.text.read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as profile:
        if original := os.environ.get("FORETYPE_HOME"):
            shutil.copytree(original, profile, dirs_exist_ok=True)
        os.environ["FORETYPE_HOME"] = profile
        if options.mode == "times":
            times(text)
        else:
            soak(text, options.requests, options.neural)


if __name__ == "__main__":
    main()
