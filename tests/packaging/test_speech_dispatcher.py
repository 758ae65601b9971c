"""The .deb recommends speech-dispatcher, whose server goes on speaking when its client is killed."""

import os
import sys

import pytest

from keyboard_app.desktop.speech import Speaker

CLIENT = '#!/bin/sh\nread text; echo "<$text>" >> "$0.said"; test -z "$text" || exec sleep 30\n'


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
def test_stopping_sends_a_blank_text_that_cuts_the_speech_off(tmp_path, monkeypatch, qtbot):
    client, said = tmp_path / "spd-say", tmp_path / "spd-say.said"
    client.write_text(CLIENT)
    client.chmod(0o755)
    said.touch()
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    speaker = Speaker(pytest.fail)
    speaker.say("a long letter", "en")
    qtbot.waitUntil(lambda: said.read_text() == "<a long letter>\n" and speaker.is_speaking)
    speaker.stop()
    qtbot.waitUntil(lambda: said.read_text() == "<a long letter>\n<>\n" and not speaker.is_speaking)
