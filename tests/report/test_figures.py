import re
from collections import Counter
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keyboard_app.errors import ForetypeError
from model_builder.progress import Progress
from model_builder.recipe import Recipe, Source
from model_builder.report import counting
from model_builder.report.figures import describe
from tests.support.models import made_up_text, model_from, saved

KNOWN = {"the", "cat", "sat"}
PIECES = st.sampled_from(["the", "The", "cat", "CAT", "sat,", "dog", "dog.", "cat!", "éclair", "42"])
LINES = st.lists(st.lists(PIECES, max_size=9).map(" ".join), max_size=8).map(lambda lines: [*lines, "dog"])


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    return saved(model_from(folder, "the cat sat"), folder / "tiny.msgpack")


def report(folder, *texts, model=None, **keys):
    paths = [folder / f"{number}.txt" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_bytes(text.encode())
    return describe(Recipe(tuple(map(Source, paths)), **keys), model, Progress())


def top(section, order):
    return {entry["ngram"]: entry["count"] for entry in section["ngrams"][str(order)]["top"]}


def ngrams_in(line, n):
    runs = [run.split() for run in re.split(r"[.!]|42", line.lower().replace(",", ""))]
    return [tuple(run[start : start + n]) for run in runs for start in range(len(run) - n + 1)]


def assert_agrees_with_plain_counting(section, lines):
    lines = [line for line in lines if line]
    assert (section["lines"], section["characters"]) == (len(lines), len("".join(lines)))
    assert section["longest_line"] == max(map(len, lines))
    assert section["sentences"] == sum(bool(ngrams_in(part, 1)) for line in lines for part in re.split("[.!]", line))
    for n in (1, 2, 3, 4):
        got, counts = section["ngrams"][str(n)], Counter(ngram for line in lines for ngram in ngrams_in(line, n))
        ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
        covered, total = [0, *accumulate(count for _, count in ranked)], counts.total()
        assert (got["distinct"], got["total"]) == (len(counts), total)
        assert list(top(section, n).items()) == [(" ".join(ngram), count) for ngram, count in ranked[:20]]
        for percent in (50, 90):
            assert got[f"cover_{percent}"] == sum(100 * sofar < percent * total for sofar in covered)
        foreign = [count for ngram, count in ranked if not KNOWN.issuperset(ngram)]
        assert (got["not_in_language"]["distinct"], got["not_in_language"]["total"]) == (len(foreign), sum(foreign))
        for band in got["frequency_of_frequencies"]:
            inside = [count for count in counts.values() if band["from"] <= count <= (band["to"] or total)]
            assert (band["distinct"], band["total"]) == (len(inside), sum(inside))
        assert sum(band["total"] for band in got["frequency_of_frequencies"]) == total
        cells = sum(len(set(ngrams_in(line, n))) for line in lines)
        assert got["percent_sparse"] == (pytest.approx(100 - 100 * cells / len(lines) / len(counts)) if total else None)
        assert all(frequency == ranked[rank - 1][1] for rank, frequency in got["rank_frequency"])
        assert all(share == pytest.approx(100 * covered[rank] / total, abs=1e-4) for rank, share in got["coverage"])
        assert got["coverage"][-1:] == [[len(counts), 100]] * bool(total)


@settings(max_examples=50)
@given(first=LINES, second=LINES, part=st.sampled_from([1, 7, 1000]))
def test_figures_agree_with_plain_counting(tmp_path_factory, model, first, second, part):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counting, "ROWS_PER_PART", part)
        figures = report(tmp_path_factory.mktemp("corpus"), "\n".join(first), "\n".join(second), model=model)
    assert_agrees_with_plain_counting(figures["sources"][0], first)
    assert_agrees_with_plain_counting(figures["sources"][1], second)
    assert_agrees_with_plain_counting(figures["all_sources"], first + second)


def test_a_source_of_many_blocks_that_spills_to_disk(tmp_path, model, monkeypatch):
    monkeypatch.setattr(counting, "ROWS_PER_PART", 500)
    monkeypatch.setattr("model_builder.text.lines._LINES_PER_BLOCK", 100)
    text = made_up_text(900)
    figures = report(tmp_path, text, model=model, memory=500, sample=900)
    assert_agrees_with_plain_counting(figures["sources"][0], text.splitlines())
    assert figures["sources"] == report(tmp_path, text, model=model)["sources"]


def test_sizes_and_line_lengths(tmp_path):
    figures = report(tmp_path, "  Un café.\r\n\r\nOui\r\n")
    expected = {"lines": 2, "characters": 11, "text_bytes": 14, "file_bytes": 20, "longest_line": 8, "mean_line": 5.5}
    assert expected.items() <= figures["sources"][0].items()
    assert figures["all_sources"] is None


@pytest.mark.parametrize(
    ("text", "keys", "pairs"),
    [
        ("Dr. Lee came, saw. Left", {}, {"dr lee": 1, "lee came": 1, "came saw": 1}),
        ("we came, we saw", {"cut": "clause"}, {"we came": 1, "we saw": 1}),
        ("we came. we saw", {"drop_punctuation": True}, {"we came": 1, "we saw": 1}),
        ("buy 3 eggs & see www.example.org now", {}, {}),
        ("buy 3 eggs", {"drop_numbers": True}, {"buy eggs": 1}),
        ("salt & pepper", {"drop_symbols": True}, {"salt pepper": 1}),
        ("see www.example.org now", {"drop_urls": True}, {"see now": 1}),
        ("cup of tea", {"drop_stopwords": True}, {"cup tea": 1}),
        ("Cats running\ncat runs", {"stem": True}, {"cat run": 2}),
        ("red hat\nred hat", {"drop_duplicates": True}, {"red hat": 1}),
        ("Red hat\nred old hat", {"min_word_count": 2}, {"red hat": 1}),
        ("ILIK İNCİR\nılık incir", {"language": "tr"}, {"ılık incir": 2}),
    ],
)
def test_options_shape_the_ngrams(tmp_path, text, keys, pairs):
    assert top(report(tmp_path, text, **keys)["sources"][0], 2) == pairs


def test_word_lists_leave_gaps(tmp_path):
    words = tmp_path / "words.txt"
    words.write_text("red\nhat\n")
    figures = report(tmp_path, "red hat old hat", dictionary=(words,))
    assert top(figures["sources"][0], 2) == {"red hat": 1}
    assert figures["options"] == {"dictionary": ["words.txt"]}
    figures = report(tmp_path, "my red old cap", drop_profanity=True, offensive=(words,))
    assert top(figures["sources"][0], 2) == {"old cap": 1}


def test_rare_words_are_judged_over_all_sources(tmp_path):
    assert top(report(tmp_path, "red hat", "red cap", min_word_count=2)["sources"][0], 1) == {"red": 1}
    with pytest.raises(ForetypeError, match="No word of the corpus is left"):
        report(tmp_path, "red hat", min_word_count=2)


def test_a_stem_is_in_the_language_if_its_word_is(tmp_path):
    model = saved(model_from(tmp_path, "happy ponies"), tmp_path / "model.msgpack")
    section = report(tmp_path, "happy ponies gallop gallop", model=model, stem=True)["sources"][0]
    assert section["ngrams"]["1"]["not_in_language"] == {
        "distinct": 1,
        "total": 2,
        "percent_of_distinct": pytest.approx(100 / 3),
        "percent_of_total": 50,
    }


def test_sample_lines_follow_the_seed(tmp_path):
    lines = [f"This is line {number}." for number in range(200)]
    first, again, other = (report(tmp_path, "\n".join(lines), seed=n)["sources"][0]["sample_lines"] for n in (1, 1, 2))
    assert first == again != other
    assert len(set(first) & set(lines)) == 5


@pytest.mark.parametrize(("files", "sources"), [(40, 40), (41, 1)])
def test_a_folder_of_many_files_is_one_source(tmp_path, files, sources):
    for number in range(files):
        (tmp_path / f"{number}.txt").write_text("Good morning.")
    figures = describe(Recipe((Source(tmp_path),)), None, Progress())
    assert len(figures["sources"]) == sources
    assert top(figures["all_sources"] or figures["sources"][0], 2) == {"good morning": files}


def test_sources_have_different_names(tmp_path):
    for name in ("a/notes.txt", "a/old/notes.txt", "b/notes.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("Good morning.")
    figures = describe(Recipe((Source(tmp_path / "a"), Source(tmp_path / "b"))), None, Progress())
    assert [source["name"] for source in figures["sources"]] == ["notes.txt", "old/notes.txt", "notes.txt (2)"]
