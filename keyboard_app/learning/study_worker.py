"""Write like me in a process of its own, so that a large mailbox costs the window no memory and no keystrokes.

It takes three pickles in turn: the profile, model and paths; the authors who are the user; the words to leave out.
"""

import os
import pickle
import sys
from contextlib import closing, suppress
from typing import Any

from keyboard_app.errors import ForetypeError
from keyboard_app.learning.store import Store
from keyboard_app.learning.writing_sample import authors, study
from keyboard_app.prediction.predictor import Predictor


def _receive() -> Any:
    return pickle.load(sys.stdin.buffer)


def _send(kind: str, value: object) -> None:
    sys.stdout.buffer.write(pickle.dumps((kind, value)))
    sys.stdout.buffer.flush()


def _advance(done: float) -> None:
    _send("progress", done)


def _work() -> None:
    profile, model_name, paths = _receive()
    model = Predictor(model_name).model
    _send("authors", authors(paths, _advance, model.vocabulary.language))
    names = _receive()
    with closing(Store(profile)) as store:
        found = study(paths, names, model, store, _advance)
        _send("study", (found.summary(), found.skipped, found.new_words))
        found.keep(_receive())
        _send("kept", None)


def main() -> None:
    if sys.platform != "win32":
        os.nice(5)
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):  # The window has gone.
        try:
            _work()
        except ForetypeError as error:
            _send("failed", str(error))
    os._exit(0)  # Python would complain of the closed pipe.


if __name__ == "__main__":
    main()
