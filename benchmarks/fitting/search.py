"""The optimiser that the fitting scripts share: a coordinate search, checked on examples that it never saw."""

import argparse
import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import TypeVar

from keyboard_app.errors import ForetypeError

Examples = TypeVar("Examples")
Item = TypeVar("Item")

_FIRST_STEP_SHARE = 0.25
_SIGNIFICANT_DIGITS = 4


@dataclass(frozen=True)
class Parameter:
    """A number to fit. `assign` makes a value take effect. A whole `step` and `shipped` keep the values whole."""

    name: str
    shipped: float
    assign: Callable[[float], None]
    step: float
    lowest: float = 0
    highest: float = math.inf


@dataclass(frozen=True)
class Limits:
    """The search ends at whichever comes first. Time is this process's CPU time, so a busy machine fits as well."""

    rounds: int = 4
    minutes: float = 10


@dataclass(frozen=True)
class Scores:
    tuning: float
    held_out: float


@dataclass(frozen=True)
class Fit:
    values: dict[str, float]
    shipped: Scores
    fitted: Scores


def constant(
    module: ModuleType, name: str, step: float | None = None, lowest: float = 0, highest: float = math.inf
) -> Parameter:
    """A module's constant, which the module must look up at each use. The first step is a quarter of it by default."""
    shipped = getattr(module, name)
    if step is None:
        step = abs(shipped) * _FIRST_STEP_SHARE or _FIRST_STEP_SHARE
        if isinstance(shipped, int):
            step = math.ceil(step)
    short_name = module.__name__.rpartition(".")[2]
    return Parameter(f"{short_name}.{name}", shipped, partial(setattr, module, name), step, lowest, highest)


def halves(items: Sequence[Item]) -> tuple[list[Item], list[Item]]:
    """The first, third, fifth... items to tune on, and the others to hold out."""
    return list(items[::2]), list(items[1::2])


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    """Has `--rounds` and `--minutes`, for `Limits`."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=Limits.rounds, help="most passes over the constants")
    parser.add_argument("--minutes", type=float, default=Limits.minutes, help="most minutes of CPU time to search for")
    return parser


def run(main: Callable[[], None]) -> None:
    """Runs a script, which ends with one sentence if a text, model or recipe cannot be used."""
    try:
        main()
    except ForetypeError as error:
        raise SystemExit(str(error)) from None


def fit(
    parameters: Sequence[Parameter],
    score: Callable[[Examples], float],
    tuning: Examples,
    held_out: Examples,
    limits: Limits,
) -> Fit:
    """Raises `score(tuning)` and prints what it found. The shipped values are in effect again afterwards."""
    try:
        shipped = Scores(score(tuning), score(held_out))
        values, best = _search(parameters, partial(score, tuning), shipped.tuning, limits)
        result = Fit(values, shipped, Scores(best, score(held_out)))
    finally:
        for parameter in parameters:
            parameter.assign(parameter.shipped)
    _report(parameters, result)
    return result


def _search(
    parameters: Sequence[Parameter], score: Callable[[], float], best: float, limits: Limits
) -> tuple[dict[str, float], float]:
    """Moves one parameter at a time for as long as that helps. Its step is halved where neither way does."""
    deadline = time.process_time() + 60 * limits.minutes
    values = {parameter.name: parameter.shipped for parameter in parameters}
    steps = {parameter.name: parameter.step for parameter in parameters}
    for number in range(1, limits.rounds + 1):
        for parameter in parameters:
            name = parameter.name
            start = values[name]
            for step in (steps[name], -steps[name]):
                while (value := _moved(parameter, values[name], step)) != values[name]:
                    if time.process_time() >= deadline:
                        parameter.assign(values[name])
                        print(f"Out of time in round {number}, at {name}.")
                        return values, best
                    parameter.assign(value)
                    if (tried := score()) <= best:
                        break
                    values[name], best = value, tried
                if values[name] != start:
                    break
            parameter.assign(values[name])
            if values[name] == start:
                steps[name] = steps[name] // 2 if isinstance(steps[name], int) else steps[name] / 2
        print(f"Round {number}: {best:.4f}", flush=True)
    return values, best


def _moved(parameter: Parameter, value: float, step: float) -> float:
    moved = value + step
    if isinstance(moved, float):
        moved = float(f"{moved:.{_SIGNIFICANT_DIGITS}g}")
    return min(max(moved, parameter.lowest), parameter.highest)


def _report(parameters: Sequence[Parameter], result: Fit) -> None:
    rows = [
        (parameter.name, f"{parameter.shipped:g}", f"{result.values[parameter.name]:g}") for parameter in parameters
    ]
    rows.append(("score, tuning half", f"{result.shipped.tuning:.4f}", f"{result.fitted.tuning:.4f}"))
    rows.append(("score, held-out half", f"{result.shipped.held_out:.4f}", f"{result.fitted.held_out:.4f}"))
    width = max(len(name) for name, _, _ in rows)
    for name, shipped, fitted in [("", "shipped", "fitted"), *rows]:
        print(f"{name:{width}}  {shipped:>10}  {fitted:>10}")
