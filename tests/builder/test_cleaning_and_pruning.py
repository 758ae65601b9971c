import pytest

from keyboard_app import Predictor
from keyboard_app.errors import ForetypeError
from keyboard_app.language.model_file import encode_model
from keyboard_app.language.vocabulary import FIRST_WORD_ID
from model_builder.progress import Progress
from model_builder.recipe import Recipe, Source
from model_builder.spool import Spool
from model_builder.text.lines import hold_out, lines_of, read_lines
from model_builder.text.sources import Text
from tests.support.models import made_up_text, model_from


def words(model):
    return set(model.vocabulary.forms[FIRST_WORD_ID:])


def followers(model, context):
    """What the table holds for exactly this context."""
    ids = [model.vocabulary.id_of(token) for token in context.split()]
    found = [one for one in model.table.lookup(ids) if one.length == len(ids)]
    return {model.vocabulary.forms[word] for one in found for word in one.words}


def word_list(folder, name, text):
    (folder / name).write_text(text.replace(" ", "\n"), "utf-8")
    return (folder / name,)


def chosen_lines(folder, text, **keys):
    (folder / "lines.txt").write_text(text)
    texts = read_lines(Recipe((Source(folder / "lines.txt"),), **keys), Progress())
    return [line for block in texts for line in lines_of(block)]


def test_samples_are_seeded(tmp_path):
    text = "".join(f"line {number}\n" for number in range(2000))
    by_count = chosen_lines(tmp_path, text, sample=50)
    assert len(set(by_count)) == 50
    assert by_count == chosen_lines(tmp_path, text.replace("\n", "\r\n\r\n"), sample=50)
    assert by_count != chosen_lines(tmp_path, text, sample=50, seed=1)
    assert 150 < len(chosen_lines(tmp_path, text, sample=0.1)) < 250
    assert len(chosen_lines(tmp_path, text, sample=5000)) == 2000


def test_duplicates_are_dropped_across_blocks(tmp_path):
    assert chosen_lines(tmp_path, "b\n" + ("a" * 99 + "\n") * 50_000 + "b \nc", drop_duplicates=True) == [
        "b",
        "a" * 99,
        "c",
    ]


def test_held_out_lines_leave_no_copy_behind():
    lines = made_up_text(300).splitlines()
    texts = [Text(0, "\n".join(lines)), Text(1, "\n".join(f"{line.upper()}!" for line in lines))]
    training, held = hold_out(texts, 0.1, 1000, 0, Spool(0))
    trained = {line.lower().rstrip("!") for text in training for line in lines_of(text)}
    tested = {text.lines for text in held}
    assert len(tested) == len(held) == round(len(set(lines)) / 10)
    assert trained == set(lines) - tested


@pytest.mark.parametrize(
    ("key", "between"),
    [
        ("drop_urls", "www.example.org"),
        ("drop_numbers", "3.5"),
        ("drop_punctuation", "( , )"),
        ("drop_symbols", "& $"),
        ("drop_stopwords", "of The"),
    ],
)
def test_dropped_tokens_are_skipped_when_typing_too(tmp_path, key, between):
    text = f"red {between} fox\n" + f"blue {between} jay\n" * 3
    assert "fox" not in followers(model_from(tmp_path, text), "red")
    model = model_from(tmp_path, text, **{key: True})
    assert (followers(model, "red"), words(model)) == ({"fox"}, {"red", "fox", "blue", "jay"})
    first = Predictor(model).suggest(f"red {between} ")[0]
    assert (first.word, first.context_length) == ("fox", 2)


def test_profanity(tmp_path):
    text = "oh shit no\nmy vagina hurts\n"
    assert "shit" not in Predictor(model_from(tmp_path, text)).words("oh ")
    model = model_from(tmp_path, text, drop_profanity=True)
    assert words(model) == {"oh", "no", "my", "vagina", "hurts"}
    assert Predictor(model, spelling=False).words("shit shi") == []
    assert Predictor(model, allow_offensive=True, spelling=False).words("shit shi") == ["shit"]


def test_a_list_that_the_language_lacks_is_asked_for(tmp_path):
    with pytest.raises(ForetypeError, match="--offensive"):
        model_from(tmp_path, "hei", language="fi", drop_profanity=True)


def test_the_dictionary_filter_keeps_contractions(tmp_path):
    dictionary = word_list(tmp_path, "words", "we could Go eau")
    model = model_from(tmp_path, "we'd go, we couldn’t go zzz zzz's l'eau won't", dictionary=dictionary)
    assert words(model) == {"we", "we'd", "go", "couldn't", "l'eau", "won't"}


def test_stems(tmp_path):
    model = model_from(tmp_path, "Running dogs\nruns dog", stem=True)
    assert words(model) == {"run", "dog"}
    assert Predictor(model).suggest("running ")[0].context_length == 2


@pytest.mark.parametrize(
    ("cut", "openers"), [("line", {"red"}), ("sentence", {"red", "blue"}), ("clause", {"red", "blue", "green"})]
)
def test_cutting_context(tmp_path, cut, openers):
    model = model_from(tmp_path, "red fox. blue jay, green frog", cut=cut)
    assert followers(model, "<s>") == openers
    assert Predictor(model).suggest("red fox. ")[0].context_length == (4 if cut == "line" else 1)


def test_rare_words_become_the_unknown_word_which_stands_in_when_typing(tmp_path):
    model = model_from(tmp_path, "ask Ana today\nask Bo today\nask Cy today\nask me now\nask me now", min_word_count=2)
    assert words(model) == {"ask", "today", "me", "now"}
    first = Predictor(model).suggest("ask Zebedee ")[0]
    assert (first.word, first.context_length) == ("today", 3)


def test_misspellings_go_and_names_stay(tmp_path):
    text = "we receive it\n" * 400 + "we recieve it\n" * 40 + "we ask Zorvath\n" * 40 + "dont xqz\n" + "don't\n"
    model = model_from(
        tmp_path,
        text,
        spelling=word_list(tmp_path, "a", "we receive it ask don't zooth"),
        top_up=word_list(tmp_path, "b", "zebra zebra's"),
        extra_words=word_list(tmp_path, "c", "iPod"),
        not_words=word_list(tmp_path, "d", "it"),
    )
    assert words(model) == {"we", "receive", "ask", "Zorvath", "don't", "zebra", "iPod"}


def test_letter_case_follows_the_word_before(tmp_path):
    predictor = Predictor(model_from(tmp_path, "You may go\n" * 5 + "born in May\n" * 3))
    assert (predictor.words("you ")[0], predictor.words("born in ")[0]) == ("may", "May")


UNEVEN = "red fox runs\n" * 5 + "red hen pecks\n" * 2 + "red ant digs\nred bee hums\nred cow moos\n"


@pytest.mark.parametrize(
    ("keys", "pairs", "triples"),
    [
        ({"min_counts": (2, 3)}, {"fox", "hen"}, {"fox"}),
        ({"quantiles": (0.5, 0.0)}, {"fox", "hen"}, {"fox", "hen", "ant", "bee", "cow"}),
        ({"progressive": 0.2}, {"fox", "hen"}, {"fox", "hen"}),
    ],
)
def test_pruning_by_counts(tmp_path, keys, pairs, triples):
    model = model_from(tmp_path, UNEVEN, order=3, **keys)
    assert (followers(model, "red"), followers(model, "<s> red")) == (pairs, triples)
    assert followers(model, "<unk>") == set()


def test_a_context_that_adds_no_information_goes(tmp_path):
    text = "big cat naps\nold cat naps\nbig dog barks\nold dog limps\n" * 20
    model = model_from(tmp_path, text, order=3, method="mle", min_gain=1.0)
    assert (followers(model, "big cat"), followers(model, "big dog")) == (set(), {"barks"})


@pytest.mark.parametrize("size", [0.06, 0.2])
def test_the_size_budget_is_kept_and_used(tmp_path, size):
    model = model_from(tmp_path, made_up_text(4000), size=size, language="xx")
    assert 0.9 * size < sum(map(len, encode_model(model))) / 1e6 <= size
