"""A process that learns sentences, and prints each one's new word once the store has acknowledged it."""

import itertools
import os
import random
import signal
import sys
import time
from pathlib import Path

from keyboard_app.errors import ForetypeError
from keyboard_app.learning.counted_text import CountedText
from keyboard_app.learning.store import Store

trouble, profile, name = sys.argv[1:]


def learn(store, number):
    word = name + "".join("aeioubdklm"[int(digit)] + "a" for digit in str(number))
    counted = CountedText()
    counted.add(f"hello {word}")
    store.learn([counted], lambda *_: False)
    os.write(1, f"{word}\n".encode())


def some():
    store = Store(Path(profile))
    for number in range(40):
        learn(store, number)


def kills():
    chance = random.Random(1)
    for round_number in range(200):
        ready, says_ready = os.pipe()
        if not (child := os.fork()):
            try:
                store = Store(Path(profile))
                for number in itertools.count(1000 * round_number):
                    if number % 1000 == round_number % 2:  # Half the rounds die in their first write.
                        os.write(says_ready, b".")
                    learn(store, number)
                    if number % 3 == 2:  # This rewrites the whole file and its copy.
                        store.forget("nothing")
            finally:
                os._exit(1)
        os.close(says_ready)
        os.read(ready, 1)
        os.close(ready)
        time.sleep(chance.uniform(0, 0.04))
        os.kill(child, signal.SIGKILL)
        assert os.WIFSIGNALED(os.waitpid(child, 0)[1])


def full():
    import resource

    store, numbers = Store(Path(profile)), itertools.count()
    unlimited = resource.getrlimit(resource.RLIMIT_FSIZE)
    for room in range(0, 500_000, 20_000):
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, unlimited[1]))
        try:
            while True:
                learn(store, next(numbers))
        except ForetypeError as error:
            assert str(error).startswith("Cannot write")
        resource.setrlimit(resource.RLIMIT_FSIZE, unlimited)
        learn(store, next(numbers))


{"some": some, "kills": kills, "full": full}[trouble]()
