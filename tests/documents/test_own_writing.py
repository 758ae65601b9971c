"""Only the chosen author's words are read, whatever the others' look like."""

import json
import re

import pytest

from keyboard_app.documents.pasted import without_pasted
from tests.documents.test_mail import mail
from tests.documents.test_office import open_document, word
from tests.documents.test_pdf import page, pdf

ANN, BOB, AGAIN = "We saw the heron today", "Quuxly was there too", "That must have been nice"
LEFT_OUT = "Left out of {}: what looks like other people's chat or mail."
LINES = [
    "13.06.18 21.25.15: {name}: {text}",
    "13/06/2018, 9:25:15 PM: {name}: {text}",
    "2018-06-13 21:25:15 {name}: {text}",
    "2018-06-13T21:25:15Z {name}: {text}",
    "2018-06-13 21:25:15\t{name}\t{text}",
    "Jun 13, 2018 9:25 PM - {name}: {text}",
    "[10:02] {name}: {text}",
    "[10.02.11] {name}: {text}",
    "[13 June 2018, 10:02 a.m.] {name}: {text}",
    "(10:02:11 AM) {name}: {text}",
    "10:02 {name}: {text}",
    "10:02\t{name}\t{text}",
    "<{name}> {text}",
    "[10:02] <@{name}> {text}",
    "10:02 < {name}> {text}",
    "{name} (10:02): {text}",
    "{name} [13.06.18 10:02]: {text}",
    "{name}, [13.06.18 10:02]\n{text}\n",
    "{name}  [10:02 AM]\n{text}",
    "{name} — Today at 10:02 AM\n{text}",
    "{name}  10:02\n{text}\n",
    "[13-Jun-18 09:25 PM] {name}\n{text}\n",
    "{name}\n10:02 AM\n{text}\n",
    "{name}: {text}",
    "{name}：{text}",
    "{name}:\n{text}\n",
    "{name}> {text}",
    "[{name}] {text}",
    "{name} - {text}",
    "{name}\t{text}",
    "10:02 {name} {text}",
    "2018年6月13日 10:02 {name}: {text}",
    "**{name}**: {text}",
    "**{name}:** {text}",
    "- {name}: {text}",
    "<v {name}>{text}",
]
HEADERS = [
    "Från: Bob Berg\nSkickat: den 13 juni 2018 21:25\nTill: Ann Lee\nÄmne: SV: Häger",
    "Fra: Bob Berg <bob@example.org>\nSendt: 13. juni 2018 21.25\nTil: Ann Lee\nEmne: Hejre",
    "Od: Bob Berg [mailto:bob@example.org]\nWysłano: środa, 13 czerwca 2018 21:25\nDo: Ann Lee\nTemat: Czapla",
    "От: Боб\nОтправлено: 13 июня 2018 г. 21:25\nКому: Ann Lee\nТема: Цапля",
    "Kimden: Bob\nGönderildi: 13 Haziran 2018 Çarşamba 21:25\nKime: Ann Lee\nKonu: Balıkçıl",
    "Saatja: Bob\n\nSaadetud: 13. juuni 2018 21:25\n\nAdressaat: Ann Lee\n\nTeema: Haigur",
    "*Nuo:* Bob <bob@example.org>\n*Išsiųsta:* trečiadienis\n*Kam:* Ann <ann@example.org>\n*Tema:* Garnys",
    "\u200fמאת: בוב\n\u200fנשלח: יום רביעי 13 יוני 2018 21:25\n\u200fאל: Ann Lee\n\u200fנושא: אנפה",
    "보낸 사람: Bob\n보낸 날짜: 2018년 6월 13일 수요일 오후 9:25\n받는 사람: Ann Lee\n제목: 왜가리",
    "发件人：Bob\n发送时间：2018年6月13日 21:25\n收件人：Ann Lee\n主题：苍鹭",
    "ср, 13 июн. 2018 г. в 21:25, Bob <bob@example.org>:",
    "Bob <bob@example.org>, 13 Haz 2018 Çar, 21:25 tarihinde şunu yazdı:",
    "ke 13. kesäk. 2018 klo 21.25 Bob Berg (bob@example.org) kirjoitti:",
    "Op 13 jun. 2018 om 21:25 heeft Bob het volgende geschreven:",
    "W dniu 13.06.2018 o 21:25, Bob pisze:",
]


def log(line):
    turns = ("Ann", ANN), ("Bob", BOB), ("Ann", AGAIN)
    return "".join(line.format(name=name, text=text) + "\n" for name, text in turns)


def words(result):
    return " ".join(re.findall(r"\b[^\W\d]{3,}|\bWe\b", " ".join(result[0])))


@pytest.mark.parametrize("line", LINES)
def test_a_chat_log_is_split_by_its_shape(read, line):
    assert words(read("chat.txt", log(line), author="Ann")) == f"{ANN} {AGAIN}"


@pytest.mark.parametrize("line", LINES)
def test_a_chat_pasted_into_a_letter_is_split_too(read, line):
    letter = f"Dear Cyril,\n\nLook at this.\nYou were right.\n\n{log(line)}\nCome soon.\n"
    result = read("letter.txt", letter, author="Ann")
    assert words(result) == f"Dear Cyril Look this You were right {ANN} {AGAIN} Come soon"
    assert result[1] == [LEFT_OUT.format("letter.txt")]


def test_a_logs_notices_and_strangers_are_not_the_authors(read):
    chat = f"[10:02] Ann: {ANN}\nand a swan\n[10:03] * Bob waves\n[10:04] Ann: {AGAIN}\n[10:05] 🦊: {BOB}\n"
    assert read("chat.txt", chat, author="Ann") == ([f"{ANN} and a swan", AGAIN], [])
    assert "Quuxly" not in words(read("letter.txt", "Dear Cy.\n" * 9 + chat, author="Ann"))


@pytest.mark.parametrize(
    "chat", [log("{name}: {text}"), f"Ann: {ANN}\nBob: {BOB}", f"Cy Lee - {ANN}\nBob - {BOB}", f"<Bob> {BOB}"]
)
def test_a_chat_without_the_author_gives_nothing_but_a_message(read, chat):
    lines, [error] = read("chat.txt", chat, author="Cy")
    assert lines == [] and "chat.txt" in error


@pytest.mark.parametrize("line", ["[10:02] {name}: {text}", "<{name}> {text}", "{name}: {text}"])
@pytest.mark.parametrize("suffix", ["md", "html", "docx", "odt", "rtf", "pdf", "csv"])
def test_a_chat_in_any_format_is_split(read, zipped, suffix, line):
    lines = log(line).splitlines()
    escaped = [each.replace("<", "&lt;") for each in lines]
    content = {
        "md": "\n".join(lines),
        "html": "<br>".join(escaped),
        "docx": zipped(word("<p>" + "<br/>".join(f"<t>{each}</t>" for each in escaped) + "</p>")),
        "odt": zipped(open_document("".join(f"<p>{each}</p>" for each in escaped))),
        "rtf": "{\\rtf1 " + "\\par ".join(lines) + "}",
        "pdf": pdf(page(*lines)),
        "csv": "\n".join(["text", *lines]),
    }
    assert read(f"a.{suffix}", content[suffix], author="Ann") == ([ANN, AGAIN], [LEFT_OUT.format(f"a.{suffix}")])


@pytest.mark.parametrize("headers", HEADERS)
def test_a_quoted_mail_is_known_in_any_language(read, headers):
    text = f"{ANN}.\n\n{headers}\n\n{BOB}.\n\nAnd more."
    assert read("a.eml", bytes(mail(text))) == ([f"{ANN}."], [])
    html = text.replace("<", "&lt;").replace("\n", "<br>")
    assert read("a.eml", bytes(mail(html, subtype="html"))) == ([f"{ANN}."], [])
    assert words(read("a.txt", text, author="Ann")) == words(read("a.md", text, author="Ann")) == ANN


def test_a_dated_line_starts_a_quotation_in_a_mail_whatever_its_verb(read):
    text = f"{ANN}.\n\n2018 m. birželio 13 d. 21:25 Bob rašė:\n\n{BOB}."
    assert read("a.eml", bytes(mail(text))) == ([f"{ANN}."], [])


@pytest.mark.parametrize("names", [("Doctor", "Patient", "Doctor"), ("Mum", "Mum"), ("Bob", "Cyril", "Dora", "Bob")])
def test_speakers_are_not_taken_for_headings(read, names):
    chat = "".join(f"{name}: {BOB}\n" for name in names)
    assert words(read("a.txt", f"{ANN}.\n" * 3 + chat, author="Ann")) == " ".join([ANN] * 3)


def test_a_saved_thread_gives_the_authors_mail(read):
    own = "From: Ann Lee <ann@example.org>\nSent: 13 June 2018 22:00\nTo: Bob\nSubject: Heron"
    assert words(read("a.txt", f"{own}\n\n{ANN}\n\n{HEADERS[0]}\n\n{BOB}", author="ann@example.org")) == ANN


@pytest.mark.parametrize(
    "text",
    [
        "Name: Ann Lee\nMail: ann@example.org\nPhone: 01632 960000\n\nI am a gardener.",
        "Date: 13 June 2018\nTime: 10:00\nPlace: The hall\n\nWe met at last.",
        "The plan is this.\n09:00 Coffee in the hall\n10:00 Talk: herons\n11:00 Coffee again\nPS: bring boots.",
        "She said: come in.\nHe said: no.\nShe said: please.",
        "What: A party\nWhere: The hall\nWhen: 3 May 2024, 18:00\n\nDo come.",
        "I am away.\nFrom: 1 May\nTo: 5 May\n\nFeed the cat.",
        "Q: Where?\nA: Here.\nQ: When?\nA: Now.",
        "Dear Bob,\nwe are well.\nAnn - your old friend",
        "On 3 May 1916, she wrote:\nThe war goes on.",
        "Ingredients:\nflour\nMethod:\nBake it.\nIngredients:\neggs\nMethod:\nBoil them.",
        "Plants need light.\nExample: ferns like shade.\nThey need water.\nExample: cacti store it.\nThat is all.",
        "My week\nMonday: I dug.\nTuesday: It rained.\nWednesday: I sowed.\nMonday: I rested.",
        "Title: Spring meeting\nDate: 4 May 2024, 10:30\nPlace: The hall\nPresent: Ann, Bob\n\nWe agreed.",
        "Email: ann@example.org\nPhone: 01632 960000\nBorn: 1984\n\nI am a gardener.",
    ],
)
def test_a_document_that_only_resembles_a_chat_is_whole(read, text):
    assert read("a.txt", text, author="Ann") == (text.splitlines(), [])


@pytest.mark.parametrize("pasted", [f"\n[10:02] Bob: {BOB}\nand so on", f" [13.06.18, 10:02] Bob: {BOB}", f"\n> {BOB}"])
def test_what_was_pasted_into_a_message_is_left_out(read, pasted):
    text = f"{ANN}.{pasted}"
    files = {
        "chat.txt": f"1/2/24, 21:02 - Ann: {text}",
        "a.eml": bytes(mail(text, "Ann <ann@example.org>")),
        "a.json": json.dumps({"messages": [{"sender_name": "Ann", "content": text}]}),
        "a.csv": f'author,text\nAnn,"{text}"',
    }
    for name, content in files.items():
        assert read(name, content, author="Ann") == ([f"{ANN}."], [])


@pytest.mark.parametrize(
    "text", [f"[Forwarded] {BOB}", f"Forwarded\n{BOB}", f"\u200eForwarded\n{BOB}", f"{BOB}. " * 50]
)
def test_what_may_have_been_forwarded_is_left_out(read, text):
    chat = f"1/2/24, 21:02 - Ann: {text}\n1/2/24, 21:03 - Ann: Forwarded it to you\n"
    assert read("chat.txt", chat, author="Ann") == (["Forwarded it to you"], [])


@pytest.mark.parametrize(
    "closing",
    [
        "Kind regards,\nAnn Lee\nHead gardener\nZorblax Gardens Ltd.",
        "Med vänliga hälsningar\n\nAnn",
        "Love, Ann x",
        "/Ann",
        "Ann Lee | Zorblax Gardens",
        "Best wishes,\nAnnie",
        "Zorblax Gardens\nTel. 01632 960000",
    ],
)
def test_a_sign_off_needs_no_mark(read, closing):
    assert read("a.eml", bytes(mail(f"Hi Bob,\n\n{ANN}.\n\n{closing}"))) == (["Hi Bob,", f"{ANN}."], [])


def test_the_last_words_of_a_mail_are_no_sign_off(read):
    assert read("a.eml", bytes(mail(f"Hi Bob,\n\n{ANN}\n\nAnn"))) == (["Hi Bob,", ANN], [])
    assert read("a.eml", bytes(mail("Bring these:\n\n- tea\n- cake"))) == (["Bring these:", "- tea", "- cake"], [])


@pytest.mark.parametrize("column", ["author", "Sender", "user_name", "From: (Name)", "Name", "Författare", "автор"])
def test_records_are_split_by_their_author_column(read, column):
    records = [{"to": "Ann", column: "Bob", "text": BOB}, {"to": "Bob", column: "Ann", "text": ANN}]
    rows = [records[0], *(record.values() for record in records)]
    files = {
        "a.csv": "\n".join(map(",".join, rows)),
        "a.tsv": "\n".join(map("\t".join, rows)),
        "a.txt": "\n".join(map(";".join, rows)),
        "a.jsonl": "\n".join(map(json.dumps, records)),
        "a.json": json.dumps(records, indent=1),
        "b.json": json.dumps({"messages": [{**each, column: {"name": each[column]}} for each in records]}, indent=1),
    }
    for name, content in files.items():
        assert read(name, content, author="Ann") == ([ANN], []), name


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", f"party,text\nAnn,{ANN}\nBob,{BOB}"), ("a.jsonl", json.dumps({"party": "Bob", "text": BOB}))],
)
def test_records_that_name_no_author_are_refused(read, name, content):
    lines, [error] = read(name, content, author="Ann")
    assert lines == [] and 'an author was chosen, but none of its columns "party", "text"' in error


def test_a_table_of_messages_in_a_document_is_left_out(read):
    table = f"<p>{ANN}<table><tr><th>Author<th>Message<tr><td>Bob<td>{BOB}</table>"
    assert read("a.html", table, author="Ann") == ([ANN], [LEFT_OUT.format("a.html")])


def test_a_mail_may_repeat_a_label(read):
    lines = ["Note: bring boots.", "The walk is long.", "Note: no dogs.", "We end at the pub."]
    assert read("a.eml", bytes(mail("\n\n".join(lines)))) == (lines, [])


def test_one_pasted_mail_does_not_cost_the_rest_of_a_long_diary():
    lines = ["On Apr 27, 2012, at 7:38 AM, Bob wrote:", "Plinthor is here.", *["It rained all day."] * 2000]
    kept = without_pasted(lines, lambda _: False)
    assert "Plinthor is here." not in kept and kept.count("It rained all day.") >= 1500
