import pytest

from keyboard_app.app.document_editor import DocumentEditor
from keyboard_app.errors import ForetypeError
from keyboard_app.profile.settings import SettingsFile
from tests.support.core import start_core


def heard(signal):
    values = []
    signal.connect(values.append)
    return values


def test_a_change_says_what_changed(core, profile):
    changes = heard(core.settings.changed)
    core.settings.change(theme="dark", font_size=16)
    core.settings.change(theme="dark")
    SettingsFile(profile).change(opacity=50)
    core.follow_profile()
    assert changes == [{"theme"}, {"opacity"}]


def test_a_model_that_does_not_open_changes_nothing(core):
    with pytest.raises(ForetypeError):
        core.settings.change(model="missing.msgpack", theme="dark")
    assert (core.settings.current.model, core.settings.current.theme) == ("en", "system")


def test_a_wrong_model_in_the_file_holds_up_no_other_change(core, profile):
    failures = heard(core.failed)
    SettingsFile(profile).change(model="missing.msgpack", learning=False)
    core.follow_profile()
    assert (core.settings.current.model, core.settings.current.learning) == ("en", False)
    assert "missing.msgpack" in failures[0]


def test_a_file_that_becomes_unreadable_stops_learning_and_nothing_else(core):
    core.settings.change(access="dwell")
    good, failures = core.settings.path.read_text(), heard(core.failed)
    core.settings.path.write_text('{"access": "dwell", "learning": false,}')
    core.follow_profile()
    assert (core.settings.current.access, core.settings.current.learning) == ("dwell", False)
    assert "not valid JSON" in failures[0]
    core.settings.path.write_text(good)
    core.follow_profile()
    assert core.settings.current.learning


def test_a_damaged_file_is_replaced_by_the_settings_in_use(core):
    core.settings.change(access="dwell", private=True, never_in=("vault",))
    core.settings.path.write_text('{"access": "dwell",}')
    core.settings.change(font_size=20)
    core.follow_profile()
    now = core.settings.current
    assert (now.access, now.private, now.never_in, now.font_size, now.learning) == (
        "dwell",
        True,
        ("vault",),
        20,
        False,
    )


def test_private_reaches_another_process(core, profile, english_model):
    editor = DocumentEditor(core)
    start_core(profile, english_model).settings.change(private=True)
    core.follow_profile()
    editor.type("Wombleton")
    assert editor.offer.words == () and editor.draft(None) is None
