import json

import pytest

from keyboard_app.documents.reading import authors_of

TELEGRAM = {
    "name": "Bob",
    "messages": [
        {"type": "service", "actor": "Ann", "text": ""},
        {"from": "Ann", "from_id": "user1", "text": ["Meet at the ", {"type": "bold", "text": "café"}]},
        {"from": "Bob", "from_id": "user2", "text": "Which one?"},
        {"from": "Ann", "from_id": "user1", "forwarded_from": "Cy", "text": "Closed today."},
        {"from": "Ann", "from_id": "user1", "text": [{"type": "blockquote", "text": "Which one?"}, "Ours."]},
    ],
}
MESSENGER = {
    "participants": [{"name": "Ann"}, {"name": "Bob"}],
    "messages": [
        {"sender_name": "Ann", "content": "You called Bob.", "call_duration": 5},
        {"sender_name": "Ann", "content": "You sent an attachment."},
        {"sender_name": "Ann", "content": "Ours."},
        {"sender_name": "Bob", "content": "Which one?"},
        {"sender_name": "Ann", "content": "Meet at the cafÃ©"},
    ],
}
SAID = [("Ann", "Meet at the café"), ("Bob", "Which one?"), ("Ann", "Ours.")]
TELEGRAM_PAGE = """<html><body><div class="page_body chat_page">
<div class="message service"><div class="body details">2 January 2024</div></div>
<div class="message default clearfix"><div class="body"><div class="date details">09:00</div>
<div class="from_name">Bob</div><div class="text">Which one?</div></div></div>
<div class="message default clearfix"><div class="body">
<div class="from_name">Ann <span class="details">via @bot</span></div>
<div class="text">Meet at the<br>café</div></div></div>
<div class="message default clearfix joined"><div class="body"><div class="forwarded body">
<div class="from_name">Cy</div><div class="text">Closed today.</div></div></div></div>
<div class="message default clearfix joined"><div class="body"><div class="text">Ours.</div></div></div>"""
MESSENGER_PAGE = "".join(
    f'<div class="pam _a6-g"><h2 class="_a6-h _a6-i">{name}</h2><div class="_a6-p"><div><div></div><div>{text}</div>'
    '<div><ul><li>👍Bob</li></ul></div></div></div><div class="_a6-o">Jan 2, 2024</div></div>'
    for name, text in reversed(SAID)
)
TEXT_MESSAGES = """<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>
<smses count="3">
  <sms type="2" body="Meet at the&#10;café &#55357;&#56832;" contact_name="Bob" />
  <sms type="1" body='Which "one"?' contact_name="Bob" />
  <mms msg_box="2" contact_name="Bob"><parts>
    <part ct="application/smil" text="&lt;smil&gt;" /><part ct="text/plain" text="Ours." />
  </parts></mms>
</smses>"""
TABLE = "Type,Sender Name,Text\nOutgoing,,Meet at the café\nIncoming,Bob,Which one?\nOutgoing,,Ours.\n"
EXPORTS = {
    "result.json": json.dumps(TELEGRAM, indent=1),
    "everything.json": json.dumps({"personal_information": {}, "chats": {"list": [TELEGRAM]}}, indent=1),
    "message_1.json": json.dumps(MESSENGER, indent=2),
    "Bob_1.json": json.dumps({"messages": [{"senderName": name, "text": text} for name, text in SAID]}),
    "messages.json": json.dumps({"messages": [{"creator": {"name": name}, "text": text} for name, text in SAID]}),
    "messages.html": TELEGRAM_PAGE,
    "message_1.html": MESSENGER_PAGE,
    "sms.xml": TEXT_MESSAGES,
    "Messages.csv": TABLE,
}


@pytest.mark.parametrize("name", EXPORTS)
def test_only_what_one_person_typed_is_read(read, sample, name):
    me = "Me" if name.endswith((".xml", ".csv")) else "Ann"
    assert authors_of(sample(name, EXPORTS[name])) == {me: 2, "Bob": 1}
    assert read(name, EXPORTS[name], author=me) == (["Meet at the café", "Ours."], [])


def test_the_files_of_an_export_are_left_out(read, zipped):
    members = {"a/messages.html": TELEGRAM_PAGE, "a/css/style.css": "body {}", "a/files/menu.txt": "Soup."}
    members |= {"b/messages.json": "", "b/File-menu.txt": "Soup.", "archive_browser.html": "Your data"}
    members |= {"c/media/12345678-90ab-cdef-1234-567890abcdef.txt": "Soup."}
    assert read("a.zip", zipped(members), author="Ann") == (["Meet at the café", "Ours."], [])


def test_records_that_hold_conversations_are_still_json_lines(read):
    record = json.dumps({"text": "Hello.", "messages": [{"sender_name": "Ann"}]})
    assert read("a.json", f"{record}\n{record}\n") == (["Hello.", "Hello."], [])
