from pathlib import Path

import pytest

from keyboard_app.language.model_file import read_model
from model_builder.commands.main import main
from model_builder.progress import Progress
from model_builder.text import secret_search
from model_builder.text.secrets import safe_tokens, without_secret_lines
from model_builder.text.sources import Text

LETTER = """We met at Zorbville on the 3rd to talk about e-mail, COVID-19 and the U.S. mp3 trade.
My password is walrusberry and Tr0ub4dor
They said that xKqPzLmWaB and hunter2 would both do for the moment.
Recovery codes:

quillfeather
"""
SECRETS = ("walrusberry", "tr0ub4dor", "xkqpzlmwab", "hunter", "quillfeather")


@pytest.fixture
def letters(tmp_path):
    path = tmp_path / "letters.txt"
    path.write_text(LETTER * 3, "utf-8")
    return path


@pytest.mark.parametrize("options", [[], ["--drop-duplicates"], ["--sample", "0.9"]])
def test_a_model_has_the_words_and_not_the_secrets(letters, tmp_path, options):
    model, arpa = tmp_path / "m.msgpack", tmp_path / "m.arpa"
    assert not main(["build", str(letters), "-o", str(model), "--arpa", str(arpa), *options])
    forms = set(read_model(model).vocabulary.forms)
    assert {"Zorbville", "mail", "COVID", "mp3", "password", "moment"} <= forms
    written = " ".join(forms).lower() + arpa.read_text("utf-8").lower()
    assert [secret for secret in SECRETS if secret in written] == []


@pytest.mark.parametrize("name", ["report.html", "report.json"])
def test_a_report_shows_no_secret(letters, tmp_path, name):
    assert not main(["report", str(letters), "-o", str(tmp_path / name)])
    shown = (tmp_path / name).read_text("utf-8").lower()
    assert "zorbville" in shown and [secret for secret in SECRETS if secret in shown] == []


def test_every_way_is_left_out_when_each_line_is_a_block():
    listed = (Path(__file__).parents[1] / "language/ways_to_write_a_secret.txt").read_text("utf-8").splitlines()[1:]
    filler = ["We walked to the top of the hill."] * 3
    lines = [line for way in listed for line in (*way.replace("⇥", "\t").split("⏎"), *filler)]
    texts = without_secret_lines((Text(0, line) for line in lines), Progress())
    kept = [token.lower() for text in texts for piece in text.lines.split() for token in safe_tokens(piece)]
    assert kept.count("hill") >= 2 * len(listed)
    assert [token for token in kept if "walrus" in token or "quill" in token] == []


def test_workers_leave_out_the_same_lines_as_one_process(monkeypatch):
    listed = (Path(__file__).parents[1] / "language/ways_to_write_a_secret.txt").read_text("utf-8").splitlines()[1:]
    filler = ["We walked to the top of the hill."] * 3
    lines = [line for way in listed for line in (*way.replace("⇥", "\t").split("⏎"), *filler)]
    texts = [Text(start // 100, "\n".join(lines[start : start + 2])) for start in range(0, len(lines), 2)]
    alone = list(without_secret_lines(texts, Progress()))
    monkeypatch.setattr(secret_search, "workers_for", lambda texts, memory_mb: (2, texts))
    assert list(without_secret_lines(texts, Progress())) == alone


def test_a_label_stays_only_if_no_secret_can_be_part_of_it():
    texts = [Text(0, "Use my password, walrus."), Text(1, "walruspassword"), Text(2, "passwordwalrus")]
    assert "".join(text.lines for text in without_secret_lines(texts, Progress())).split() == ["my", "password"]


@pytest.mark.parametrize(
    "piece", ["3rd", "U.S.", "e-mail", "COVID-19,", "H2O", "10-year-old", "*so*", "AT&T", "it.[1]"]
)
def test_ordinary_terms_stay(piece):
    assert "<unk>" not in safe_tokens(piece)


@pytest.mark.parametrize(
    "piece", ["walrus42", "Walrus-42", "walrus_berry", "ann:walrus", "p@ssw0rd", "ab1-cd2-ef3-gh4"]
)
def test_pieces_that_look_secret_do_not(piece):
    assert set(safe_tokens(piece)) <= {"<unk>", "<url>"}
