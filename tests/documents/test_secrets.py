from contextlib import closing

import pytest

from keyboard_app.learning.store import Store
from keyboard_app.learning.writing_sample import study
from tests.documents.test_mail import mail
from tests.documents.test_office import open_document, word
from tests.documents.test_pdf import page, pdf

BEFORE, AFTER = "We went to see Zorblax on Monday.", "After that we all went home to Florbix."
ROWS = [
    ("Site", "Password", "Notes"),
    ("Bank", "walrusberry", "I opened this one when we moved house."),
    ("Films", "quillfeather", "The children use it more than I do."),
    ("Shop", "zibberjack", "It is only for the weekly order."),
]
SEED = ["walrusberry", "quillfeather", "zibberjack"]


@pytest.fixture
def new_words(english_model, sample):
    def new_words(name, content, names=None):
        with closing(Store(None)) as store:
            found = study([sample(name, content)], names, english_model, store, lambda _: None)
        return {word.text for word in found.new_words}

    return new_words


def table(row, cell):
    return "".join(row.format("".join(map(cell.format, cells))) for cells in ROWS)


def each(form, texts):
    return "".join(map(form.format, texts))


def around(paragraph, middle):
    return paragraph.format(BEFORE) + middle + paragraph.format(AFTER)


TABLES = {
    "docx": word(around("<p><t>{}</t></p>", f"<tbl>{table('<tr>{}</tr>', '<tc><p><t>{}</t></p></tc>')}</tbl>")),
    "odt": open_document(around("<p>{}</p>", f"<table>{table('<row>{}</row>', '<cell><p>{}</p></cell>')}</table>")),
    "html": around("<p>{}</p>", f"<table>{table('<tr>{}', '<td>{}')}</table>"),
    "md": around("\n{}\n\n", table("|{}\n", "{}|").replace("\n", "\n|-|-|-|\n", 1)),
    "rtf": "{\\rtf1 " + around("{}\\par ", table("{}\\row ", "{}\\cell ")) + "}",
    "pdf": pdf(page(BEFORE, "", *map("   ".join, ROWS), "", "", AFTER)),
}
LISTS = {
    "docx": word(around("<p><t>{}</t></p>", each("<p><t>{}</t></p>", ["Seed phrase:", *SEED]))),
    "odt": open_document(around("<p>{}</p>", f"<p>Seed phrase:</p>{each('<item><p>{}</p></item>', SEED)}")),
    "html": around("<p>{}</p>", f"<h2>Seed phrase</h2><ol>{each('<li>{}', SEED)}</ol>"),
    "md": around("\n{}\n\n", "Seed phrase:\n" + each("1. {}\n", SEED)),
    "csv": "\n".join(["text", BEFORE, "Seed phrase:", *SEED, AFTER]),
    "pdf": pdf(page(BEFORE, "", "Seed phrase:", *(f"{n}. {text}" for n, text in enumerate(SEED, 1)), "", AFTER)),
}


@pytest.mark.parametrize(("suffix", "content"), [*TABLES.items(), *LISTS.items()], ids=[*TABLES, *LISTS])
def test_a_table_or_list_of_secrets_is_left_out(new_words, zipped, suffix, content):
    assert new_words(f"a.{suffix}", zipped(content) if isinstance(content, dict) else content) == {"Zorblax", "Florbix"}


def test_a_column_or_row_of_secrets_is_left_out(new_words, read):
    assert read("a.csv", "Password\nwalrusberry") == ([], ['Cannot read a.csv: its column "Password" holds secrets.'])
    assert read("a.jsonl", '{"db_password": "walrusberry"}')[0] == []
    assert new_words("a.csv", f"title,text\nBank password,walrusberry\nMonday,{BEFORE}") == {"Zorblax"}


@pytest.mark.parametrize("said", ["walrusberry", "Walrusberry!", "purple walrusberry", "walrusberry 🙂 42"])
def test_an_unknown_word_sent_alone_is_left_out(new_words, said):
    assert new_words("a.txt", f"[10:02] Ann: {said}\n[10:03] Ann: {BEFORE}") == {"Zorblax"}
    assert new_words("a.eml", bytes(mail(f"Dear Florbix,\n\n{said}\n\n{BEFORE}"))) == {"Zorblax", "Florbix"}


def test_an_answer_is_left_out_though_the_question_was_anothers(new_words):
    question = "What is the wifi password?"
    reply = f"It is walrusberry\n\n{BEFORE} {AFTER}\n\nOn 1 Jan 2024, Bob wrote:\n> {question}"
    assert new_words("a.eml", bytes(mail(reply))) == {"Zorblax", "Florbix"}
    letter = f"{BEFORE}\n\n{AFTER}\n\n[10:02] Bob: {question}\n[10:03] Ann: It is walrusberry"
    assert new_words("a.txt", letter, ["Ann"]) == {"Zorblax", "Florbix"}


@pytest.mark.parametrize("question", ["whats the password", "wie lautet das Passwort?"])
def test_an_answer_in_a_whole_sentence_is_left_out(new_words, question):
    turns = [f"Bob: {question}", "Bob: sorry to ask", "Ann: oh it is walrusberry I think", f"Ann: {BEFORE}"]
    assert new_words("a.txt", each("[10:02] {}\n", turns), ["Ann"]) == {"Zorblax"}
