import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keyboard_app.documents.reading import authors_of

STAMPS = [
    "1/2/24, 9:05\u202fPM - ",
    "02/01/2024, 21:05 - ",
    "02.01.24, 21:05 - ",
    "2/1/24 9:05 p.\xa0m. - ",
    "2024-01-02, 9:05 a.m. - ",
    "2024/1/2 下午9:05 - ",
    "[1/2/24, 9:05:33\u202fPM] ",
    "[02.01.24, 21:05:33] ",
    "[2.1.2024 klo 21.05.33] ",
]
ANDROID = """1/2/24, 21:00 - Messages and calls are end-to-end encrypted. Tap to learn more.
1/2/24, 21:01 - Ann changed the subject to "Trip: May"
1/2/24, 21:02 - Ann: Bring two things:
tea and cake <This message was edited>
1/2/24, 21:03 - Bob: <Media omitted>
1/2/24, 21:04 - Bob: This message was deleted
1/2/24, 21:05 - Bob: IMG-20240102-WA0001.jpg (file attached)
Like this one?
"""
IOS = """[1/2/24, 21:00:00] Trip: \u200eMessages and calls are end-to-end encrypted.\r
[1/2/24, 21:02:00] Ann: Bring two things:\ntea and cake \u200e<This message was edited>\r
\u200e[1/2/24, 21:03:00] Bob: \u200eimage omitted\r
\u200e[1/2/24, 21:04:00] Bob: plan.pdf • \u200e3 pages \u200edocument omitted\r
\u200e[1/2/24, 21:05:00] ~\u202fBob: Like this one? \u200e<attached: 00000012-PHOTO.jpg>\r
"""


@pytest.mark.parametrize("chat", [ANDROID, IOS])
def test_only_what_people_typed_is_read(read, sample, chat):
    assert read("chat.txt", chat) == (["Bring two things: tea and cake", "Like this one?"], [])
    assert read("chat.txt", chat.encode("utf-16"), author="BOB") == (["Like this one?"], [])
    assert authors_of(sample("chat.txt", chat)) == {"Ann": 1, "Bob": 1}


def test_an_author_is_sought_in_the_whole_archive(read, sample, zipped):
    archive = zipped({"_chat.txt": IOS, "other.txt": "1/2/24, 21:02 - Cy: Hello."})
    assert authors_of(sample("a.zip", archive)) == {"Ann": 1, "Bob": 1, "Cy": 1}
    assert read("a.zip", archive, author="cy") == (["Hello."], [])
    assert read("a.zip", archive, author="Di") == (
        [],
        ['Cannot read a.zip: it has no messages from "Di", only from "Ann", "Bob", "Cy".'],
    )


@pytest.mark.parametrize(
    ("name", "line", "attached"),
    [
        ("_chat.txt", "\u200e[1/2/24, 21:04:00] Bob: \u200e<attached: 00000012-menu.txt>\r\n", "00000012-menu.txt"),
        ("WhatsApp Chat with Bob.txt", "1/2/24, 21:04 - Bob: menu (2).txt (file attached)\n", "menu (2).txt"),
    ],
)
def test_what_was_attached_is_left_out_of_an_archive(read, zipped, name, line, attached):
    members = {name: ANDROID + line, attached: "Soup.", "IMG-20240102-WA0009.jpg": "?", "letter.txt": "Dear Bob."}
    lines, errors = read("a.zip", zipped(members), author="Ann")
    assert (set(lines), errors) == ({"Bring two things: tea and cake", "Dear Bob."}, [])


def test_pasted_messages_are_not_the_senders(read):
    chat = "1/2/24, 21:02 - Ann: Look:\n[01/02, 09:12] Bob: Coming?\nOr not?\n1/2/24, 21:03 - Ann: [sic] Well: yes\n"
    assert read("chat.txt", chat) == (["Look:", "[sic] Well: yes"], [])


def test_a_diary_is_no_chat(read):
    diary = ["1/2/24, 09:00 - Went to the shop.", "1/2/24, 11:00 - Came home."]
    assert read("diary.txt", "\n".join(diary)) == (diary, [])


@settings(derandomize=True, max_examples=100)
@given(
    st.sampled_from(STAMPS),
    st.lists(st.lists(st.sampled_from(["see", "you:", "at", "9:30", "-", "café", "\nand"]), min_size=1), min_size=1),
)
def test_messages_come_back_under_every_time_stamp(read, stamp, messages):
    texts = [" ".join(words) for words in messages]
    chat = "".join(f"{stamp}+44 7700 900123: {text}\n" for text in texts)
    assert read("chat.txt", chat) == ([" ".join(text.split()) for text in texts], [])
