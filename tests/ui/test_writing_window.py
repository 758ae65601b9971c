import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QMessageBox

from keyboard_app.profile.drafts import draft_paths, read_draft
from keyboard_app.profile.setup import load_setup
from keyboard_app.ui.settings.dialog import SettingsDialog
from keyboard_app.ui.writing.positions import BREAK, to_show
from keyboard_app.ui.writing.start import open_windows
from tests.support.models import model_from, saved
from tests.ui.windows import run_pending


@pytest.fixture
def open_window(qapp, profile):
    opened = []

    def open_one(path=None):
        [window] = open_windows(load_setup(profile), path)
        opened.append(window)
        window.activateWindow()
        QTest.qWaitForWindowActive(window)
        return window

    yield open_one
    for window in opened:
        window.document.keeper.discard()
        window.hide()


@pytest.fixture
def window(open_window):
    return open_window()


def keys(window, text):
    QTest.keyClicks(window.pad.box, text)


def press(key, modifier=Qt.NoModifier):
    QTest.keyClick(QApplication.focusWidget(), key, modifier)


def answer_dialog(button):
    """Press a button of the next message box, and return a list that will hold its text."""
    seen = []

    def answer():
        box = QApplication.activeModalWidget()
        seen.append(box.text())
        box.button(button).click()

    QTimer.singleShot(0, answer)
    return seen


def choose_file(path):
    def choose():
        dialog = QApplication.activeModalWidget()
        dialog.findChild(object, "fileNameEdit").setText(str(path))
        QFileDialog.accept(dialog)

    QTimer.singleShot(0, choose)


def test_tab_and_number_keys_accept(window):
    keys(window, "thank you very mu")
    press(Qt.Key_Tab)
    third = window.pad.bar.offer.words[2]
    press(Qt.Key_3, Qt.ControlModifier)
    assert window.pad.box.toPlainText() == f"thank you very much {third} "


def test_slots_keep_their_place_and_width(window):
    places = [slot.geometry() for slot in window.pad.bar.slots]
    assert len(places) == 5
    assert max(place.width() for place in places) - min(place.width() for place in places) <= 1
    for letters in ("internationali", "zzz", " a"):
        keys(window, letters)
        QApplication.processEvents()
        assert [slot.geometry() for slot in window.pad.bar.slots] == places


def test_a_click_is_refused_if_the_text_changed_under_it(window):
    keys(window, "hos")
    QTest.mousePress(window.pad.bar.slots[0], Qt.LeftButton)
    keys(window, "t")
    QTest.mouseRelease(window.pad.bar.slots[0], Qt.LeftButton)
    assert window.pad.box.toPlainText() == "host"


def test_undo_takes_back_one_accept_and_its_savings(window):
    undo = window.commands["undo"]
    assert not undo.isEnabled()
    keys(window, "hosp")
    press(Qt.Key_Tab)
    assert window.savings.text() == "Keystrokes saved: 4 (44%)"
    keys(window, "is")
    undo.trigger()
    assert window.pad.box.toPlainText() == "hospital "
    undo.trigger()
    assert (window.pad.box.toPlainText(), window.savings.text()) == ("hosp", "Keystrokes saved: 0 (0%)")
    window.commands["redo"].trigger()
    assert (window.pad.box.toPlainText(), window.savings.text()) == ("hospital ", "Keystrokes saved: 4 (44%)")


def test_input_methods_follow_the_spacing_rules(window):
    keys(window, "hosp")
    press(Qt.Key_Tab)
    event = QInputMethodEvent()
    event.setCommitString(",")
    QApplication.sendEvent(window.pad.box, event)
    assert window.pad.box.toPlainText() == "hospital, "


def test_the_keyboard_can_leave_the_text_and_pick_a_word(window):
    press(Qt.Key_Backtab, Qt.ShiftModifier)
    assert not window.pad.box.hasFocus()
    press(Qt.Key_Escape)
    press(Qt.Key_F6)
    press(Qt.Key_Tab)
    second = window.pad.bar.offer.words[1]
    press(Qt.Key_Return)
    assert window.pad.box.toPlainText() == second + " "
    assert window.pad.box.hasFocus()


def test_controls_have_accessible_names(window):
    window.commands["settings"].trigger()
    controls = [window.pad.box, window.pad.bar, *(b for b in window.findChildren(QAbstractButton) if b.isVisible())]
    names = [QAccessible.queryAccessibleInterface(control).text(QAccessible.Name) for control in controls]
    assert all(names)
    assert f"Suggestion 1: {window.pad.bar.offer.words[0]}" in names
    window.findChild(SettingsDialog).close()


def test_settings_apply_at_once_and_last(window, open_window):
    keys(window, "oh shi")
    window.commands["settings"].trigger()
    dialog = window.findChild(SettingsDialog)
    buttons = {button.accessibleName(): button for button in dialog.findChildren(QAbstractButton)}
    assert "shit" not in window.pad.bar.offer.words
    for name in ("Text size: more", "Suggestions shown: less", "Colours: Dark", "Swear words and slurs: Suggest"):
        buttons[name].click()
    dialog.close()
    assert "shit" in window.pad.bar.offer.words
    for one in (window, open_window()):
        assert (one.pad.box.font().pointSize(), len(one.pad.bar.slots)) == (17, 4)
        assert one.grab().toImage().pixelColor(2, 2).lightness() < 60


def settings_button(window, name):
    window.commands["settings"].trigger()
    buttons = window.findChildren(SettingsDialog)[-1].findChildren(QAbstractButton)
    return next(button for button in buttons if button.accessibleName() == name)


def test_switching_language(window, open_window):
    keys(window, "Vielen ")
    button = settings_button(window, "Language: Deutsch")
    button.click()
    button.window().close()
    assert window.pad.bar.offer.words[0] == "Dank"
    assert open_window().editor.session.options.predictor.language == "de"


def test_opening_a_model_file_that_later_goes_missing(window, open_window, tmp_path):
    path = saved(model_from(tmp_path, "quux"), tmp_path / "own.msgpack")
    button = settings_button(window, "Language: open a model file")
    choose_file(path)
    button.click()
    button.window().close()
    assert window.pad.bar.offer.words == ("Quux",)
    path.unlink()
    later = open_window()
    assert "own.msgpack" in later.notice.label.text()
    assert len(later.pad.bar.offer.words) == 5


def test_text_without_spaces_is_explained(window):
    for character in "今日はとても良い天気ですね":
        window.editor.type(character)
    assert "not separated by spaces" in window.notice.label.text()


def test_copy_all_keeps_every_character(window):
    text = "<b>a</b>\xa0b\n😀\tc"
    window.editor.load(text)
    window.commands["copy"].trigger()
    assert QApplication.clipboard().text() == text


def test_save_and_open(window, tmp_path, profile):
    keys(window, "Hello")
    assert window.windowTitle() == "• Untitled – Foretype"
    window.document.keeper.keep_now().result()
    choose_file(tmp_path / "letter")
    press(Qt.Key_S, Qt.ControlModifier)
    assert (tmp_path / "letter.txt").read_text() == "Hello"
    assert (window.windowTitle(), draft_paths(profile)) == ("letter.txt – Foretype", [])
    window.commands["new"].trigger()
    assert window.pad.box.toPlainText() == ""
    choose_file(tmp_path / "letter.txt")
    window.commands["open"].trigger()
    assert window.pad.box.toPlainText() == "Hello"


def test_a_failed_save_says_why_and_loses_nothing(open_window, tmp_path):
    window = open_window(tmp_path / "gone" / "letter.txt")
    keys(window, "Hello")
    said = answer_dialog(QMessageBox.Ok)
    window.commands["save"].trigger()
    assert "folder does not exist" in said[0]
    assert window.document.is_unsaved


def test_changes_by_another_program_are_not_overwritten_unasked(open_window, tmp_path):
    path = tmp_path / "letter.txt"
    window = open_window(path)
    keys(window, "mine")
    path.write_text("theirs")
    answer_dialog(QMessageBox.No)
    window.commands["save"].trigger()
    assert path.read_text() == "theirs"


def test_closing_asks_and_discarding_removes_the_draft(window, profile, qtbot):
    keys(window, "Hello")
    qtbot.waitUntil(lambda: [read_draft(path).text for path in draft_paths(profile)] == ["Hello"])
    answer_dialog(QMessageBox.Cancel)
    assert not window.close()
    answer_dialog(QMessageBox.Discard)
    assert window.close()
    assert list((profile / "drafts").iterdir()) == []


def test_a_second_window_leaves_a_live_draft_alone(window, open_window):
    keys(window, "Hello")
    window.document.keeper.keep_now().result()
    run_pending()
    assert open_window().pad.box.toPlainText() == ""


def test_a_profile_that_cannot_be_written_is_reported(open_window, profile, qtbot):
    profile.write_text("a file, not a folder")
    window = open_window()
    keys(window, "Hello")
    qtbot.waitUntil(lambda: "not being backed up" in window.notice.label.text())


def test_a_huge_paragraph_is_edited_and_copied_as_one(window):
    text, box = "one two three " * 1000, window.pad.box
    window.editor.load(text, caret=0)
    assert box.blockCount() > 1
    first = len(to_show(text).partition(BREAK)[0])
    window.editor.load(text, caret=first - 1)
    press(Qt.Key_Right)
    press(Qt.Key_Right)
    press(Qt.Key_Backspace)
    keys(window, "X")
    edited = text[: first - 1] + "X" + text[first:]
    assert box.toPlainText().replace("\n", "") == window.editor.text.text() == edited
    box.selectAll()
    box.cut()
    assert QApplication.clipboard().text() == edited
    box.paste()
    assert (box.toPlainText().replace("\n", ""), box.blockCount() > 1) == (edited, True)
