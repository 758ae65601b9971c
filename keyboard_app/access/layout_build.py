"""Puts the keys of one size together, and refuses a layout that could trap its user."""

from keyboard_app.access.capitals import case_language
from keyboard_app.access.layout import FIRST_LAYER, Key, Layer, Layout, Opens
from keyboard_app.access.layout_keys import make_key, text_written
from keyboard_app.access.layout_source import Line, Source, WrittenLayer, quoted
from keyboard_app.translation import tr

MOST_LAYERS = 20
MOST_ROWS = 8
MOST_KEYS = 20
# With the narrowest width allowed, this keeps a key to at least 1/60 of the keyboard.
WIDEST_ROW = 30


def build_layout(source: Source, size: str, language: str) -> Layout:
    written = {name: layer for (its_size, name), layer in source.layers.items() if its_size == size}
    if FIRST_LAYER not in written:
        raise source.start.error(
            tr('the layout that begins here has no layer "{first}" in the {size} size', first=FIRST_LAYER, size=size)
        )
    if len(written) > MOST_LAYERS:
        raise list(written.values())[MOST_LAYERS].heading.error(
            tr("a size may have at most {most} layers", most=MOST_LAYERS)
        )
    names = sorted(written, key=lambda name: name != FIRST_LAYER)
    language = case_language({text_written(word) for row in written[FIRST_LAYER].rows for word in row.words}, language)
    layout = {name: _layer(written[name], source, size, language) for name in names}
    leading_back = _leading_back(layout)
    for name in names:
        if name not in leading_back:
            raise written[name].heading.error(
                tr("the layer {name} has no way back, so add {{to:{first}}}", name=quoted(name), first=FIRST_LAYER)
            )
    return layout


def _layer(layer: WrittenLayer, source: Source, size: str, language: str) -> Layer:
    if not layer.rows:
        raise layer.heading.error(tr("the layer has no rows"))
    if len(layer.rows) > MOST_ROWS:
        raise layer.rows[MOST_ROWS].error(tr("a layer may have at most {most} rows", most=MOST_ROWS))
    return tuple(_row(row, source, size, language) for row in layer.rows)


def _row(row: Line, source: Source, size: str, language: str) -> tuple[Key, ...]:
    if not 1 <= len(row.words) <= MOST_KEYS:
        raise row.error(
            tr("a row needs from 1 to {most} keys, and this has {number}", most=MOST_KEYS, number=len(row.words))
        )
    keys = tuple(make_key(word, row, source, language) for word in row.words)
    if sum(key.width for key in keys) > WIDEST_ROW:
        raise row.error(tr("the widths in a row may add up to at most {most}", most=WIDEST_ROW))
    for key in keys:
        if isinstance(key.does, Opens) and (size, key.does.layer) not in source.layers:
            raise row.error(tr("there is no layer {layer} in the {size} size", layer=quoted(key.does.layer), size=size))
    return keys


def _leading_back(layout: Layout) -> set[str]:
    opened = {
        name: {key.does.layer for row in layer for key in row if isinstance(key.does, Opens)}
        for name, layer in layout.items()
    }
    found = {FIRST_LAYER}
    while more := {name for name in layout if opened[name] & found} - found:
        found |= more
    return found
