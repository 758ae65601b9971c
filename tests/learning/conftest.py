import pytest

from keyboard_app import Predictor
from keyboard_app.learning.personal_words import PersonalWords
from keyboard_app.learning.store import Store


class Person:
    """One running Foretype."""

    def __init__(self, profile, model):
        self.profile = profile
        self.store = Store(profile)
        self.predictor = Predictor(model)
        personal = PersonalWords(self.store, model)
        self.predictor.use_layers(personal, None)
        self.learn, self.offered = personal.learn, self.predictor.words
        self.learn_passages = personal.learn_passages

    def stored(self, state="known"):
        return {word.text: word.count for word in self.store.words(state=state, limit=10**6)}

    def files_with(self, text):
        # SQLite's locks would end if this process closed the shared-memory file, which holds no text.
        files = (path for path in self.profile.rglob("*") if path.is_file() and not path.name.endswith("-shm"))
        return [path.name for path in files if text.lower().encode() in path.read_bytes().lower()]


@pytest.fixture
def start(profile, english_model):
    people = []

    def start(folder=profile, model=english_model):
        people.append(Person(folder, model))
        return people[-1]

    yield start
    for person in people:
        person.store.close()


@pytest.fixture
def me(start):
    return start()
