import json
import re
import sys

import pytest

from keyboard_app.commands.running import Parser, run_command
from tests.support.commands import run

ORDERS = "\x1b]0;title\x07\x1b[2J\x9b1m\u202e\u2066\x08\r!"
RAW = "[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"


def printed(capsys, action):
    parser = Parser(prog="program")
    parser.set_defaults(run=action)
    run_command(parser, [])
    return capsys.readouterr()


def test_controls_are_spelled_out_and_layout_is_not(capsys):
    text = "a\tb\r\nمی\u200cروم\n"
    assert printed(capsys, lambda _: print(f"{text}\r\x1b[1m", end="")).out == text + "\\u000d\\u001b[1m"


def test_json_keeps_its_meaning(capsys):
    output = printed(capsys, lambda _: print(json.dumps([ORDERS], ensure_ascii=False))).out
    assert json.loads(output) == [ORDERS] and not re.search(RAW, output)


def test_a_progress_bar_can_draw_itself_again(capsys):
    assert printed(capsys, lambda _: print("\r50%\x07", end="", file=sys.stderr)).err == "\r50%\\u0007"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such file name")
def test_names_from_files_and_mail_are_shown_as_text(tmp_path):
    letter, mail = tmp_path / f"a{ORDERS}.txt", tmp_path / "a.eml"
    letter.write_text("We left early.")
    mail.write_text("From: =?utf-8?q?Bob=1B[2J=E2=80=AE?= <bob@example.org>\n\nHello there.")
    results = [
        run("foretype", "learn", letter, mail, "--author", "Ann"),
        run("foretype", "words", "sources"),
        run("foretype", f"--{ORDERS}"),
        run("foretype-model", "build", tmp_path / f"gone{ORDERS}", "-o", tmp_path / "model"),
    ]
    for result in results:
        output = result.stdout + result.stderr
        assert "\\u001b[2J" in output and not re.search(RAW, output)
