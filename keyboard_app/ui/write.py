"""Opens the writing windows: one for each draft that a crash left, or else one."""

from pathlib import Path

from keyboard_app.documents.text_file import open_text
from keyboard_app.personal.drafts import new_draft_path
from keyboard_app.prediction.predictor import Predictor
from keyboard_app.ui.application import run, start_qt
from keyboard_app.ui.draft_keeper import DraftKeeper, abandoned_drafts
from keyboard_app.ui.preferences import Preferences
from keyboard_app.ui.writing_window import WritingWindow


def write(predictor: Predictor, profile: Path, path: Path | None) -> int:
    app = start_qt()
    windows = open_windows(predictor, profile, path)
    return run(app, lambda: [window.document.keeper.keep_now().result() for window in windows if window.isVisible()])


def open_windows(predictor: Predictor, profile: Path, path: Path | None) -> list[WritingWindow]:
    preferences = Preferences(profile)
    windows = []
    for keeper, draft in abandoned_drafts(profile, path):
        window = WritingWindow(predictor, preferences, keeper)
        window.document.recover(draft)
        window.notice.say("Foretype closed before this text was saved, so it has been brought back.")
        windows.append(window)
    if not windows:
        windows.append(WritingWindow(predictor, preferences, DraftKeeper(new_draft_path(profile))))
        if path:
            windows[0].document.show(*open_text(path))
    if preferences.problem:
        windows[0].notice.say(preferences.problem)
    for window in windows:
        window.show()
        window.pad.box.ensureCursorVisible()
    return windows
