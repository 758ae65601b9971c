"""Finishes the upgrade of a profile's words, with the models of the languages that they may be in."""

import threading
from contextlib import suppress
from pathlib import Path

from keyboard_app.errors import ForetypeError
from keyboard_app.language.model_file import Model, ModelError, read_model
from keyboard_app.learning.store import Store
from keyboard_app.profile.settings import SettingsFile
from keyboard_app.resources import LANGUAGES, find_model

# Start-up waits this long, which is enough for most stores. For one that is sure to take longer, it does not wait.
_START_UP_SECONDS = 3
_LARGEST_WAITED_FOR = 10_000_000


def finish_upgrade(store: Store, profile: Path, model: Model | None = None) -> None:
    """For a store that `awaits_check`. `model` is the one in use, if it has been loaded."""
    from keyboard_app.learning.contents import read_contents
    from keyboard_app.learning.upgrade.doubtful import doubtful_words

    # The words are usable without it, the next start tries again, and any other write names the cause.
    with suppress(ForetypeError):
        store.end_check(doubtful_words(read_contents(store), language_models(profile, model)))


def start_upgrade(store: Store, profile: Path, model: Model) -> None:
    """As `finish_upgrade`, but goes on in the background if it takes long. Exiting before it ends loses nothing."""
    thread = threading.Thread(target=finish_upgrade, args=(store, profile, model), daemon=True)
    thread.start()
    if store.database.size() <= _LARGEST_WAITED_FOR:
        thread.join(_START_UP_SECONDS)


def language_models(profile: Path, model: Model | None = None) -> list[Model]:
    """One for each language: the user's own first, then the others that ship."""
    models = {model.header.language: model} if model else {}
    for name in (SettingsFile(profile).load()[0].model, *LANGUAGES):
        if name not in models:
            with suppress(ModelError):
                found = read_model(find_model(name))
                models.setdefault(found.header.language, found)
    return list(models.values())
