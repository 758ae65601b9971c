"""The report as one HTML page that needs no other file."""

from typing import Any

from keyboard_app import __version__
from model_builder.report.charts import bar_chart, line_chart
from model_builder.report.figures import Figures

_KINDS = {"1": "Words", "2": "Pairs", "3": "Triples", "4": "Fours"}


def render_page(figures: Figures) -> str:
    import jinja2  # Here, so that the other commands and their worker processes start without it.

    pages = jinja2.Environment(
        loader=jinja2.PackageLoader("model_builder.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters.update(number=_number, percent=_percent, size=_size, sparsity=_sparsity, band=_band, flag=_flag)
    sections = [figures["all_sources"], *figures["sources"]] if figures["all_sources"] else figures["sources"]
    charts = {"zipf_chart": _zipf_chart, "coverage_chart": _coverage_chart, "frequency_chart": _frequency_chart}
    return pages.get_template("page.html").render(
        figures | charts, sections=sections, kinds=_KINDS, version=__version__
    )


def _present(section: Figures) -> dict[str, Figures]:
    return {_KINDS[order]: ngrams for order, ngrams in section["ngrams"].items() if ngrams["total"]}


def _zipf_chart(section: Figures) -> str:
    present = _present(section)
    return line_chart(
        {kind: ngrams["rank_frequency"] for kind, ngrams in present.items()},
        title="Rank and frequency (Zipf plot)",
        x_title="Rank, commonest first (log scale)",
        y_title="Occurrences (log scale)",
        log_x=True,
        log_y=True,
        description=" ".join(
            f"{kind}: from {ngrams['rank_frequency'][0][1]:,} at rank 1"
            f" to {ngrams['rank_frequency'][-1][1]:,} at rank {ngrams['distinct']:,}."
            for kind, ngrams in present.items()
        ),
    )


def _coverage_chart(section: Figures) -> str:
    present = _present(section)
    return line_chart(
        {kind: ngrams["coverage"] for kind, ngrams in present.items()},
        title="Coverage",
        x_title="Number of commonest n-grams (log scale)",
        y_title="Occurrences covered (%)",
        log_x=True,
        description=" ".join(
            f"{kind}: {ngrams['cover_50']:,} cover 50% and {ngrams['cover_90']:,} cover 90%."
            for kind, ngrams in present.items()
        ),
    )


def _frequency_chart(section: Figures, measure: str) -> str:
    """`measure` is "distinct" or "total"."""
    what = "distinct n-grams" if measure == "distinct" else "occurrences"
    shares = {
        kind: [100 * band[measure] / ngrams[measure] for band in ngrams["frequency_of_frequencies"]]
        for kind, ngrams in _present(section).items()
    }
    return bar_chart(
        shares,
        [_band(band) for band in section["ngrams"]["1"]["frequency_of_frequencies"]],
        title=f"By {what}",
        x_title="Times that an n-gram occurs",
        y_title=f"Share of {what} (%)",
        description=f"Those seen only once, as a share of {what}: "
        + ", ".join(f"{kind.lower()} {values[0]:.1f}%" for kind, values in shares.items())
        + ". The table that follows has every count.",
    )


def _number(value: float) -> str:
    return f"{value:,}" if isinstance(value, int) else f"{value:,.1f}"


def _percent(value: float | None) -> str:
    return "–" if value is None else "<0.01%" if 0 < value < 0.005 else f"{value:.2f}%"


def _sparsity(value: float | None) -> str:
    """With decimals enough to tell it from 100%."""
    if value is None:
        return "–"
    decimals = next((n for n in range(2, 12) if 100 - value >= 10 ** (1 - n)), 12)
    return f"{value:.{decimals}f}%"


def _size(size: int | None) -> str:
    if size is None:
        return "–"
    for unit, name in ((1e9, "GB"), (1e6, "MB"), (1e3, "kB")):
        if size >= unit:
            return f"{size / unit:.1f} {name}"
    return f"{size} B"


def _band(band: Figures) -> str:
    least, most = band["from"], band["to"]
    return f"{least}+" if most is None else str(least) if least == most else f"{least}–{most}"


def _flag(option: tuple[str, Any]) -> str:
    name, value = option
    flag = "--" + name.replace("_", "-")
    if value is True:
        return flag
    values = value if isinstance(value, list) else [f"{value:.12g}" if isinstance(value, float) else value]
    return " ".join(f"{flag} {item}" for item in values)
