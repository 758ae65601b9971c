"""Charts file size against accuracy for each way of pruning.

python benchmarks/pruning.py CORPUS_FOLDER CHART.svg
"""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from keyboard_app import Predictor
from keyboard_app.language.model_file import encode_model
from keyboard_app.prediction.simulation import simulate
from model_builder.build import Pruned
from model_builder.counted import count
from model_builder.progress import Progress
from model_builder.recipe import Recipe, Source
from model_builder.report.charts import line_chart
from model_builder.spool import Spool
from model_builder.text.lines import hold_out, read_lines

SETTINGS: dict[str, tuple[str, list[Any]]] = {
    "Size budget": ("size", [1, 2, 4, 8, 16, 32]),
    "Minimum counts": ("min_counts", [(20,), (8,), (3,), (2,), (1, 2), (1, 1, 2)]),
    "Count quantiles": ("quantiles", [(0.995,), (0.98,), (0.95,), (0.85,), (0, 0.5)]),
    "Progressive filtering": ("progressive", [0.6, 0.4, 0.2, 0.1, 0.02]),
    "Information gain": ("min_gain", [3000, 300, 50, 10, 3]),
}


def main() -> None:
    base, quiet = Recipe((Source(Path(sys.argv[1])),), "en", size=1900), Progress()
    lazy_training, held = hold_out(read_lines(base, quiet), 0.1, 3000, 0, Spool(10**10))
    training, lines = list(lazy_training), [text.lines for text in held]
    series: dict[str, list[tuple[float, float]]] = {}
    for name, (key, values) in SETTINGS.items():
        for value in values:
            recipe = replace(base, **{key: value})
            model = Pruned(count(training, recipe, Spool(10**10), quiet), recipe, quiet).model()
            size, typing = sum(map(len, encode_model(model))) / 1e6, simulate(Predictor(model), lines)
            series.setdefault(name, []).append((size, typing.top(3)))
            print(
                f"{key} {value}: {size:.1f} MB, top-3 {typing.top(3):.1f}, saved {typing.percent_saved:.1f}", flush=True
            )
    chart = line_chart(
        series, title="Pruning", x_title="File size (MB)", y_title="Next word in the top 3 (%)", log_x=True
    )
    Path(sys.argv[2]).write_text(chart, "utf-8")


if __name__ == "__main__":
    main()
