import pytest

from keyboard_app.errors import ForetypeError
from keyboard_app.learning.store import Source, Word
from keyboard_app.learning.writing_sample import authors, study
from tests.documents.test_pdf import page, pdf
from tests.support.models import made_up_text

CHAT = (
    "1/2/24, 9:04\u202fPM - Ann: We saw Zorblax there\n"
    "1/2/24, 9:05\u202fPM - Bob: And Quuxly too\n"
    "1/2/24, 9:06\u202fPM - Ann: how lovely\n"
)


@pytest.fixture
def read(me, english_model):
    def read(*paths, names=None, progress=lambda _: None):
        return study(paths, names, english_model, me.store, progress)

    return read


@pytest.fixture
def file(tmp_path):
    def file(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return file


def test_a_study_stores_nothing_and_shows_the_gain(me, read, file):
    steps = []
    found = read(file("a.txt", made_up_text(400)), progress=steps.append)
    assert found.saved_after > found.saved_before + 10
    assert steps == sorted(steps) and steps[-1] == 1
    assert not me.profile.exists()


def test_words_left_out_are_not_stored(me, read, file):
    found = read(file("a.txt", "I met Zorblax, Quuxly and Quuxly's dog. Hello Zorblax, hunter2."))
    assert found.new_words == [Word("Zorblax", 2), Word("Quuxly", 1), Word("Quuxly's", 1)]
    assert (found.words, found.saved_before, found.saved_after) == (9, None, None)
    found.keep(["Quuxly"])
    assert "Zorblax" in me.offered("I met z") and not me.files_with("quuxly")


def test_a_source_is_replaced_and_removed_without_touching_the_rest(me, read, file):
    me.learn("we met Zorblax")
    read(file("a.txt", "we met Quuxly")).keep([])
    path = file("a.txt", "we met Zorblax and Florbix")
    read(path).keep([])
    assert me.store.sources() == [Source(str(path), 5)]
    assert me.stored()["Zorblax"] == 2 and not me.files_with("quuxly")
    me.store.remove_source(str(path))
    assert me.stored() == {"we": 1, "met": 1, "Zorblax": 1}
    assert not me.files_with("florbix") and not me.files_with("a.txt")


def test_a_folder_gives_a_source_for_each_file_that_can_be_read(me, read, file, tmp_path):
    for name in ("in/a.txt", "in/more/a.txt", "in/.hidden/b.txt", "in/c.pdf"):
        file(name, "some words")
    found = read(tmp_path / "in", tmp_path / "in/a.txt")
    found.keep([])
    assert [source.words for source in me.store.sources()] == [2, 2]
    assert ["c.pdf" in problem for problem in found.skipped] == [True]


def test_a_chat_needs_its_author_and_teaches_no_time_stamps(me, read, file):
    chat = file("chat.txt", CHAT)
    assert authors([chat]) == [("Ann", 2), ("Bob", 1)]
    with pytest.raises(ForetypeError, match=r'several authors.*"Ann", "Bob"'):
        read(chat)
    with pytest.raises(ForetypeError, match="no messages from"):
        read(chat, names=["Cy"])
    read(chat, names=["ann"]).keep([])
    assert set(map(str.lower, me.stored())) == {"we", "saw", "zorblax", "there", "how", "lovely"}


def test_a_pdf_teaches_whole_words(me, read, file):
    read(file("a.pdf", pdf(page("it was a most extra-", "ordinary day.")))).keep([])
    assert set(me.stored()) == {"it", "was", "a", "most", "extraordinary", "day"}


def test_one_person_may_have_several_names(me, read, file):
    other = file("other.txt", CHAT.replace("Ann", "Annie").replace("Zorblax", "Florbix"))
    found = read(file("chat.txt", CHAT), other, names=["Ann", "Annie"])
    assert ({word.text for word in found.new_words}, found.skipped) == ({"Zorblax", "Florbix"}, [])


def test_an_author_chosen_from_the_list_is_not_a_namesake(read, file):
    files = file("chat.txt", CHAT), file("a.eml", "From: Ann <another@example.org>\n\nWe saw Florbix")
    assert read(*files, names=[authors(files)[0][0]]).new_words == [Word("Zorblax", 1)]


def test_what_was_attached_to_an_unpacked_chat_is_not_learned(read, file, tmp_path):
    file("in/_chat.txt", CHAT + "1/2/24, 9:07 PM - Bob: menu.txt (file attached)\n")
    file("in/menu.txt", "We serve Quuxly")
    file("in/letter.txt", "Dear Florbix")
    assert {word.text for word in read(tmp_path / "in", names=["Ann"]).new_words} == {"Zorblax", "Florbix"}


def test_a_short_answer_to_a_question_about_a_password_is_not_learned(read, file):
    lines = ("Bob: What is the wifi password?", "Ann: hang on", "Ann: walrusmoon", "Bob: ta", "Ann: I met Zorblax!")
    chat = file("chat.txt", "".join(f"1/2/24, 21:04 - {line}\n" for line in lines))
    assert read(chat, names=["Ann"]).new_words == [Word("Zorblax", 1)]


def test_a_long_line_that_every_message_repeats_counts_once(read, file):
    line = "1/2/24, 21:04 - Ann: Zorblax Pottery is open from Monday to Friday, and by appointment at the weekend too\n"
    assert read(file("chat.txt", line * 5)).new_words == [Word("Zorblax", 1)]


def test_a_folder_is_removed_with_all_its_sources(me, read, file, tmp_path):
    read(*(file(name, "some words") for name in ("in/a.txt", "in/more/b.txt", "inner.txt"))).keep()
    me.store.remove_source(str(tmp_path / "in"))
    assert me.store.sources() == [Source(str(tmp_path / "inner.txt"), 2)]
