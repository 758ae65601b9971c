"""Opens the writing windows: one for each draft that a crash left, or else one."""

from functools import partial
from pathlib import Path

from keyboard_app.documents.text_file import open_text
from keyboard_app.profile.drafts import new_draft_path
from keyboard_app.profile.setup import Setup
from keyboard_app.ui.application import run, start_qt
from keyboard_app.ui.opening import open_words
from keyboard_app.ui.preferences import Preferences
from keyboard_app.ui.widgets.dialogs import tell
from keyboard_app.ui.widgets.theme import apply_theme
from keyboard_app.ui.writing.draft_keeper import DraftKeeper, abandoned_drafts
from keyboard_app.ui.writing.window import WritingWindow


def write(setup: Setup, path: Path | None) -> int:
    app = start_qt()
    windows = open_windows(setup, path)
    if not windows[0].notice.isVisible():
        windows[0].offer_paragraph_model()
    try:
        return run(
            app, lambda: [window.document.keeper.keep_now().result() for window in windows if window.isVisible()]
        )
    finally:
        windows[0].preferences.close()


def show_words(setup: Setup) -> int:
    app, preferences = start_qt(), Preferences(setup)
    apply_theme(setup.settings.theme)
    dialog = open_words(preferences)
    preferences.failed.connect(partial(tell, dialog))
    try:
        return run(app)
    finally:
        preferences.close()


def open_windows(setup: Setup, path: Path | None) -> list[WritingWindow]:
    preferences = Preferences(setup)
    windows = []
    for keeper, draft in abandoned_drafts(setup.profile, path):
        window = WritingWindow(preferences, keeper)
        window.document.recover(draft)
        window.notice.say("Foretype closed before this text was saved, so it has been brought back.")
        windows.append(window)
    if not windows:
        windows.append(WritingWindow(preferences, DraftKeeper(new_draft_path(setup.profile))))
        if path:
            windows[0].document.show(*open_text(path))
    if setup.problem:
        windows[0].notice.say(setup.problem)
    for window in windows:
        window.show()
        window.pad.box.ensureCursorVisible()
    return windows
