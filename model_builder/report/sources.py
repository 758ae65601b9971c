"""Decides what the report shows as a source, and by what name."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from model_builder.recipe import Source

MOST_FILES_APART = 40


def named_sources(sources: Iterable[Source]) -> dict[str, Source]:
    """A folder of few files gives a source for each. Names that would be alike are numbered."""
    named: dict[str, Source] = {}
    uses: Counter[str] = Counter()
    for name, source in chain.from_iterable(map(_parts, sources)):
        unique = name
        while unique in named:
            uses[name] += 1
            unique = f"{name} ({uses[name] + 1})"
        named[unique] = source
    return named


def file_bytes(source: Source) -> int | None:
    """None for standard input and pipes."""
    files = source.files()
    if str(source.path) == "-" or not all(path.is_file() for path in files):
        return None
    return sum(path.stat().st_size for path in files)


def _parts(source: Source) -> Iterator[tuple[str, Source]]:
    if str(source.path) == "-":
        yield "standard input", source
    elif source.path.is_dir() and 0 < len(files := source.files()) <= MOST_FILES_APART:
        for path in files:
            part = replace(source, path=path)
            name = "/".join([*path.relative_to(source.path).parts[:-1], part.name])
            yield name.encode(errors="replace").decode(), part
    else:
        yield source.name, source
