"""The wheel, installed away from the checkout, has all that it needs."""

import os
import subprocess
import sys
from pathlib import Path


def test_the_installed_wheel_predicts_and_builds(tmp_path):
    root, target = Path(__file__).parent.parent, tmp_path / "site"
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=root, check=True)
    [wheel] = tmp_path.glob("*-py3-none-any.whl")
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", target, wheel], check=True)

    def output(*command):
        environment = {**os.environ, "PYTHONPATH": str(target)}
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    code = "from keyboard_app.resources import shipped_model; print(shipped_model())"
    assert Path(output(sys.executable, "-c", code).strip()) == target / "keyboard_app/assets/models/en.msgpack"
    assert output(target / "bin/foretype", "suggest", "United States of ").startswith("America")
    (tmp_path / "corpus.txt").write_text("one two three")
    output(target / "bin/foretype-model", "build", "corpus.txt", "-o", "own.msgpack")
    assert output(target / "bin/foretype", "suggest", "one ", "--model", "own.msgpack").startswith("two")
