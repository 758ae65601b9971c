import pytest

from keyboard_app.desktop.protocol import Heard, Pressed
from tests.macos.fake_mac import CODE, CTRL
from tests.support.core import start_core
from tests.support.gated import GatedAssistant

C, ONE = 8, 18


@pytest.mark.parametrize("gap, typing_ms, words", [(0, 0, 1), (0, 500, 1), (80, 0, 1), (400, 0, 2)])
def test_a_second_accept_key_takes_only_a_word_that_was_seen(desk, profile, english_model, gap, typing_ms, words):
    core = start_core(profile, english_model, on_disk=False)
    gated = GatedAssistant(core, desk.backend, lambda: desk.take(Heard, Pressed))
    desk.mac.key(C)
    gated.run(100)
    desk.mac.key(ONE, CTRL)
    gated.run(gap)
    desk.mac.key(ONE, CTRL)
    gated.run(500, typing_ms)
    core.close()
    assert len(gated.sent) == words and ONE not in [event.fields[CODE] for event in desk.mac.delivered]
