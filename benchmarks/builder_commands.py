"""Times each `foretype-model` command, with its peak memory, on a tiny corpus, a small one and ten times that.

    python benchmarks/builder_commands.py CORPUS_FOLDER [PROGRAM]

The corpora are lines from all over CORPUS_FOLDER, which should have 40 MB of text or more. PROGRAM is an installed
`foretype-model`; by default the checkout is timed. Linux only: memory is read from /proc.
"""

import os
import sys
import tempfile
from pathlib import Path

from benchmarks.builder import measure
from model_builder.progress import Progress
from model_builder.recipe import Recipe, Source
from model_builder.text.lines import lines_of, read_lines

# The lines in each corpus, and how many of them are typed or held back.
SIZES = {"tiny": (50, 5), "small": (20_000, 30), "large": (200_000, 300)}


def commands(folder: Path, test_lines: int) -> dict[str, list[object]]:
    corpus, model, arpa = folder / "corpus.txt", folder / "model.msgpack", folder / "model.arpa"
    return {
        "build": ["build", corpus, "-o", model],
        "build --arpa": ["build", corpus, "-o", model, "--arpa", arpa],
        "import": ["import", arpa, "-o", folder / "imported.msgpack"],
        "report": ["report", corpus, "-o", folder / "report.html"],
        "compare": ["compare", corpus, "--test-lines", test_lines],
        "evaluate": ["evaluate", model, folder / "typed.txt"],
        "inspect": ["inspect", model, "thank you"],
        "use": ["use", model],
    }


def main(source: Path, program: list[str], folder: Path) -> None:
    os.environ["FORETYPE_HOME"] = str(folder / "profile")
    recipe = Recipe((Source(source),), sample=SIZES["large"][0])
    lines = [line for text in read_lines(recipe, Progress()) for line in lines_of(text)]
    for size, (count, test_lines) in SIZES.items():
        chosen = lines[:: max(len(lines) // count, 1)]
        (folder / "corpus.txt").write_text("\n".join(chosen), "utf-8")
        (folder / "typed.txt").write_text("\n".join(lines[1 :: len(lines) // test_lines + 1]), "utf-8")
        print(f"{size}: {sum(len(line.split()) for line in chosen):,} words, {test_lines} lines typed")
        for name, arguments in commands(folder, test_lines).items():
            before = os.times()
            seconds, peak = measure(*program, *arguments)
            cpu = sum(os.times()[2:4]) - sum(before[2:4])
            print(f"  {name:<13}{seconds:6.2f} s {cpu:6.2f} s of CPU {1000 * peak:6.0f} MB", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), sys.argv[2:] or [sys.executable, "-m", "model_builder"], Path(scratch))
