import json
import os
import subprocess
import sys

import pytest

from keyboard_app.resources import shipped_model
from tests.support.commands import assert_one_sentence, program, run
from tests.support.models import model_from, saved


def serve(*lines, arguments=()):
    done = subprocess.run([program("foretype"), "serve", *arguments], input=b"\n".join(lines), capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_suggest():
    lines = run("foretype", "suggest", "United States of ").stdout.splitlines()
    word, probability, _, length = lines[0].split()
    assert (len(lines), word) == (5, "America")
    assert 0.2 < float(probability) < 1
    assert int(length) >= 2


def test_suggest_options(tmp_path):
    model = saved(model_from(tmp_path, "feed the cat\nfeed the dog\nfeed Zoë\n"), tmp_path / "model.msgpack")
    arguments = "suggest", "feed ", "--model", model, "--json", "-k", 1
    assert json.loads(run("foretype", *arguments).stdout)[0]["word"] == "the"
    [found] = json.loads(run("foretype", *arguments, "--no-stopwords").stdout)
    assert (found["word"], found["context_length"]) == ("Zoë", 2)


def test_serve_answers_as_the_predictor_does(english):
    texts = ["", "see you to", "deja", "a\nb " * 300_000]
    questions = [json.dumps({"text": text, "k": 7}).encode() for text in texts]
    assert serve(*questions, b'{"learn": "hello"}\r') == [*(english.words(text, 7) for text in texts), []]


def test_serve_takes_a_text_that_was_cut_within_an_emoji():
    assert serve(rb'{"text": "\ude00 thank you very mu", "k": 1}', rb'{"learn": "\ude00 hello"}') == [["much"], []]


def test_serve_goes_on_after_bad_lines():
    bad = [
        b"secret",
        b"",
        b"[1]",
        b"{}",
        b'{"text": 5}',
        b"\xff\xfe",
        b"[" * 100_000,
        b'{"learn": 1}',
        b'{"learn": "secret", "text": "secret"}',
        b'{"text": "secret", "phrases": "yes"}',
        b" " * 65_000_000,
    ]
    bad += [b'{"text": "secret", "k": %s}' % k for k in (b"-1", b"1.5", b"true", b'"5"', b"1001", b"null")]
    *errors, last = serve(*bad, b'{"text": "thank you very mu", "k": 1}')
    assert [list(error) for error in errors] == [["error"]] * len(bad)
    assert "secret" not in str(errors)
    assert last == ["much"]


def test_serve_follows_the_offensive_words_setting(profile):
    assert "shit" not in serve(b'{"text": "oh shi"}')[0]
    profile.mkdir()
    (profile / "settings.json").write_text('{"allow_offensive": true}')
    assert "shit" in serve(b'{"text": "oh shi"}')[0]


@pytest.mark.parametrize("command", [["suggest", "a"], ["serve"], ["write"]])
def test_a_bad_model(tmp_path, command):
    path = tmp_path / "cut.msgpack"
    path.write_bytes(shipped_model().read_bytes()[:100_000])
    assert_one_sentence(run("foretype", *command, "--model", path, input=""), "cut.msgpack", "truncated")


def test_a_bad_option():
    assert_one_sentence(run("foretype", "suggest", "a", "-k", "0"), "-k", "from 1 to 1000")


def test_a_binary_file_is_not_opened(tmp_path):
    (tmp_path / "photo").write_bytes(bytes(range(256)))
    assert_one_sentence(run("foretype", "write", tmp_path / "photo"), "binary")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize(("display", "cause"), [({}, "no display"), ({"DISPLAY": "unix:987"}, "does not answer")])
def test_no_display(display, cause):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_SESSION_TYPE")
    environment = {key: value for key, value in os.environ.items() if key not in unset}
    assert_one_sentence(run("foretype", env=environment | display), cause)
