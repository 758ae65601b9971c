import pytest

from tests.support.core import start_core


@pytest.fixture(autouse=True)
def patient_editor(monkeypatch):
    """The editor times an application's lag by the real clock, which a busy machine would run on between two keys."""
    monkeypatch.setattr("keyboard_app.app.field_editor._LAG_SECONDS", 60)


@pytest.fixture
def core(profile, english_model):
    core = start_core(profile, english_model)
    yield core
    core.close()
    core.words.store.close()
