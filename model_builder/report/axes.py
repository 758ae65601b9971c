"""A chart's axes: round limits, ticks, and where a value falls between the limits."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

_MOST_STEPS = 6


@dataclass(frozen=True)
class Axis:
    ticks: list[float]  # The first and the last are the limits.
    log: bool = False

    def share(self, value: float) -> float:
        """From 0 at the lower limit to 1 at the upper."""
        low, high, at = (math.log10(v) if self.log else v for v in (self.ticks[0], self.ticks[-1], value))
        return (at - low) / (high - low)


def fit_axis(values: Sequence[float], log: bool = False) -> Axis:
    low, high = min(values, default=1), max(values, default=1)
    return Axis(_log_ticks(low, high) if log else _even_ticks(low, high), log)


def tick_label(value: float) -> str:
    for unit, suffix in ((1e9, "bn"), (1e6, "M")):
        if abs(value) >= unit:
            return f"{value / unit:,.10g}{suffix}"
    return f"{value:,.10g}"


def _even_ticks(low: float, high: float) -> list[float]:
    if math.isclose(low, high):
        low, high = min(low, 0), max(high, 0) or 1
    unit = 10.0 ** math.floor(math.log10((high - low) / _MOST_STEPS))
    step = next(unit * factor for factor in (1, 2, 5, 10, 20) if unit * factor * _MOST_STEPS >= high - low)
    # Rounding first keeps 0.3 / 0.1 from asking for one more tick.
    return [step * n for n in range(math.floor(round(low / step, 9)), math.ceil(round(high / step, 9)) + 1)]


def _log_ticks(low: float, high: float) -> list[float]:
    first = math.floor(math.log10(low))
    last = max(math.ceil(math.log10(high)), first + 1)
    if last - first > 2 and high / low > 100:
        stride = math.ceil((last - first) / 8)
        return [10.0**power for power in range(first, last + stride, stride)]
    ticks = [factor * 10.0**power for power in range(first - 1, last + 1) for factor in (1, 2, 5)]
    start = max(place for place, tick in enumerate(ticks) if tick <= low)
    stop = min(place for place, tick in enumerate(ticks) if tick >= high and place > start)
    return ticks[start : stop + 1]
