import pytest

from tests.support.core import start_core


@pytest.fixture
def core(profile, english_model):
    core = start_core(profile, english_model)
    yield core
    core.close()
    core.words.store.close()
