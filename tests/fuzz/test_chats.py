import json

import pytest

from keyboard_app.documents.reading import authors_of
from keyboard_app.errors import ForetypeError
from keyboard_app.language.model_file import read_model
from keyboard_app.learning.counted_text import CountedText
from keyboard_app.learning.sample_files import OwnWriting
from keyboard_app.resources import shipped_model
from tests.documents.test_chat_exports import EXPORTS, MESSENGER, TELEGRAM
from tests.documents.test_mail import mail, mailbox
from tests.documents.test_whatsapp import ANDROID, IOS
from tests.support.fuzzing import damaged_bytes, damaged_value, fuzz

VOCABULARY = read_model(shipped_model()).vocabulary


def learner(path, names=("Ann", "Ann Lee", "Me")):
    """Reads as Write like me does. A file that gives no words counts as refused."""

    def learn(data):
        path.write_bytes(data)
        skipped, counted = [], CountedText()
        assert all(name.encode() for name in authors_of(path))
        counted.add("\n".join(OwnWriting(names, skipped, VOCABULARY).of(path, lambda _: None)))
        if not any(word.encode().isalpha() for word in counted.uses()):
            raise ForetypeError(skipped[0] if skipped else "No words.")

    return learn


def varied_mail():
    reply = mail("Yes, café.\n\nOn 1 Jan 2024 at 09:00, Bob <bob@example.org> wrote:\n> Tea?\n-- \nAnn", cte="base64")
    reply.add_alternative("<p>Yes</p><blockquote>Tea?</blockquote>", subtype="html")
    reply.add_attachment(b"1234", maintype="image", subtype="png", filename="é.png")
    reply.set_boundary("outer")
    reply.get_payload(0).set_boundary("inner")
    plain = mail("My password for tea is walrus.\nFrom: Bob\nSent: Monday\n-----Original Message-----\nTea?")
    return [reply, plain, mail("<div>Noted</div>", "Zoë <zoe@example.org>", subtype="html")]


SAMPLES = {
    "chat.txt": [ANDROID.encode(), IOS.encode(), IOS.encode("utf-16")],
    "a.mbox": [mailbox(*varied_mail())],
    "a.eml": list(map(bytes, varied_mail())),
    **{name: [EXPORTS[name].encode()] for name in ("messages.html", "message_1.html", "sms.xml", "Messages.csv")},
}


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_messages(tmp_path, name):
    assert all(fuzz(lambda rng: damaged_bytes(rng.choice(SAMPLES[name]), rng), learner(tmp_path / name), 100))


def test_odd_values_in_json_chats(tmp_path):
    def make(rng):
        chat = rng.choice([TELEGRAM, MESSENGER, {"personal_information": {}, "chats": {"list": [TELEGRAM]}}])
        return json.dumps(damaged_value(chat, rng), indent=1).encode()

    assert all(fuzz(make, learner(tmp_path / "result.json"), 100))
