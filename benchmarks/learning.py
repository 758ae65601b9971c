"""What a large personal store costs: the time to learn it, and then answers, start-up and memory.

    python benchmarks/learning.py YARDSTICK TEXT [WORDS]

YARDSTICK is the folder that holds measure.py and texts/. The first WORDS words of TEXT are learned (a million by
default). Keystrokes saved are measured on texts/extra/author.txt, without learning and while learning each line.
"""

import json
import os
import shlex
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

from keyboard_app.documents.reading import ReadOptions, read_document

FORETYPE = str(Path(sysconfig.get_path("scripts"), "foretype"))
SENTENCES = 200


def yardstick(folder: Path, *options: str) -> str:
    engine = shlex.join([FORETYPE, "serve"])
    command = [sys.executable, str(folder / "measure.py"), "--json", "--engine", engine, *options]
    report = json.loads(subprocess.check_output([*command, folder / "texts/extra/author.txt"]))
    figures = {name: report["mean"][name] for name in ("saved", "case_right")} | report["cost"]
    return "  ".join(f"{name} {value:.4g}" for name, value in figures.items())


def copy_words(source: Path, target: Path, words: int) -> None:
    with open(target, "w", encoding="utf-8") as output:
        for block in read_document(source, ReadOptions(), print):
            for line in block.splitlines():
                print(line, file=output)
                words -= len(line.split())
                if words <= 0:
                    return


def timed(*arguments: str) -> str:
    started = time.perf_counter()
    process = subprocess.Popen([FORETYPE, *arguments], stdin=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert not status
    seconds, used = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    return f"{seconds:.1f} s, {used:.1f} s of CPU, {usage.ru_maxrss / 1024:.0f} MB"


def after_each_sentence(lines: list[str]) -> str:
    with subprocess.Popen([FORETYPE, "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as server:

        def milliseconds(**message: str) -> float:
            assert server.stdin and server.stdout
            started = time.perf_counter()
            server.stdin.write(json.dumps(message).encode() + b"\n")
            server.stdout.read(1 << 16)
            return 1000 * (time.perf_counter() - started)

        milliseconds(text="")
        times = [(milliseconds(learn=line), milliseconds(text=f"{line} ")) for line in lines]
    return ", ".join(
        f"{name} p50 {statistics.median(each):.2f} ms, worst {max(each):.1f} ms"
        for name, each in zip(("learning", "next answer"), zip(*times, strict=True), strict=True)
    )


def main() -> None:
    folder, text, words = Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]) if sys.argv[3:] else 1_000_000
    os.environ.pop("FORETYPE_HOME", None)
    print("empty store:", yardstick(folder), flush=True)
    print("learning each line:", yardstick(folder, "--learn"), flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        profile, sample = Path(scratch, "profile"), Path(scratch, "sample.txt")
        os.environ["FORETYPE_HOME"] = str(profile)
        copy_words(text, sample, words)
        print(f"foretype learn, {words:,} words:", timed("learn", "--yes", str(sample)), flush=True)
        print(f"store: {(profile / 'words.sqlite').stat().st_size / 1e6:.0f} MB, and as much again for its copy")
        print("then, learning each line:", yardstick(folder, "--learn"), flush=True)
        lines = (folder / "texts/blogs.txt").read_text(encoding="utf-8").splitlines()[:SENTENCES]
        print("one more message:", after_each_sentence(lines), flush=True)
        print("forgetting a word:", timed("words", "forget", "house"))
        print("exporting:", timed("words", "export", str(Path(scratch, "out.foretype"))))
        os.environ["FORETYPE_HOME"] = str(Path(scratch, "other"))
        print("importing:", timed("words", "import", str(Path(scratch, "out.foretype"))))


if __name__ == "__main__":
    main()
