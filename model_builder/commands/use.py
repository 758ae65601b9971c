"""Type with a model from now on, in every Foretype window."""

import os
from argparse import ArgumentParser, Namespace

from keyboard_app.language.model_file import read_model
from keyboard_app.profile.folder import profile_folder
from keyboard_app.profile.settings import Settings, SettingsFile
from keyboard_app.resources import LANGUAGES, find_model
from model_builder.commands.options import add_model_argument


def add_arguments(parser: ArgumentParser) -> None:
    add_model_argument(parser)


def run(options: Namespace) -> None:
    read_model(find_model(options.model))  # A file that does not open is refused now.
    file = SettingsFile(profile_folder())
    old = file.load()[0].model
    name = options.model if options.model in LANGUAGES else os.path.abspath(options.model)
    file.change(model=name)
    print(f"Foretype now suggests from {LANGUAGES.get(name, name)}.")
    if name not in LANGUAGES:
        print(f"To go back: foretype-model use {old if old in LANGUAGES else Settings.model}")
