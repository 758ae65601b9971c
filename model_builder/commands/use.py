"""Type with a model from now on, in every Foretype window."""

import os
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from keyboard_app.access.layout import Types
from keyboard_app.access.layout_file import FOLDER, load_layout
from keyboard_app.access.layout_source import SUFFIX
from keyboard_app.files import replacing
from keyboard_app.language.model_file import Model, read_model
from keyboard_app.personal.profile import make_private_folder, profile_folder
from keyboard_app.personal.settings import Settings, SettingsFile, layout_in_use
from keyboard_app.resources import LANGUAGES, find_model
from model_builder.alphabet import alphabet, fits_keyboard, layout_text
from model_builder.commands.options import add_model_argument

_MADE_HERE = "alphabet-"


def add_arguments(parser: ArgumentParser) -> None:
    add_model_argument(parser)


def run(options: Namespace) -> None:
    model, profile = read_model(find_model(options.model)), profile_folder()
    file = SettingsFile(profile)
    settings = file.load()[0]
    name = options.model if options.model in LANGUAGES else os.path.abspath(options.model)
    layout = settings.keyboard_layout
    if layout == "auto" or layout.startswith(_MADE_HERE):  # Any other is the user's own choice.
        layout = _layout_for(model, replace(settings, keyboard_layout="auto"), profile)
    file.change(model=name, keyboard_layout=layout)
    print(f"Foretype now suggests from {LANGUAGES.get(name, name)}.")
    if layout.startswith(_MADE_HERE):
        print(f"The on-screen keyboard has its letters, from {profile / FOLDER / (layout + SUFFIX)}.")
    if name not in LANGUAGES:
        print(f"To go back: foretype-model use {settings.model if settings.model in LANGUAGES else Settings.model}")


def _layout_for(model: Model, settings: Settings, profile: Path) -> str:
    """The automatic one, unless it has no key for some of the language's letters."""
    language = model.header.language
    if language in LANGUAGES:
        return "auto"
    letters = alphabet(model)
    automatic = load_layout(layout_in_use(settings, language), settings.keyboard_size, profile)[0]
    keys = {key.does.text for rows in automatic.values() for row in rows for key in row if isinstance(key.does, Types)}
    if keys.issuperset(letters) or not fits_keyboard(letters):
        return "auto"
    code = "".join(filter(str.isalnum, language))[:8]  # A header may hold anything.
    path = profile / FOLDER / f"{_MADE_HERE}{code}{SUFFIX}"
    if not path.exists():
        make_private_folder(profile)
        path.parent.mkdir(exist_ok=True)
        with replacing(path) as file:
            file.write(layout_text(letters, code).encode())
    return path.stem
