from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keyboard_app.documents.reading import authors_of


def mail(body, sender="Ann Lee <ann@example.org>", **content):
    message = EmailMessage()
    message["From"] = sender
    message.set_content(body, **content)
    return message


def mailbox(*messages):
    return b"".join(b"From - Sat Jan  6 09:00:00 2024\n" + bytes(message) + b"\n" for message in messages)


@pytest.mark.parametrize(
    "rest",
    [
        "On Mon, 1 Jan 2024 at 09:00, Bob <bob@example.org> wrote:\n> Coming?",
        "On Mon, 1 Jan 2024 at 09:00, Bob <\nbob@example.org> wrote:\n\n> Coming?",
        "On 1 Jan 2024, Bob wrote:\nComing?",
        "Am 01.01.24 um 09:00 schrieb Bob:\n> Kommst du?",
        "Le 1 janv. 2024, Bob a écrit\xa0:\n> Tu viens ?",
        "-----Original Message-----\nComing?",
        "From: Bob\nSent: Monday\n\nComing?",
        "---------- Forwarded message ---------\nComing?",
        "-- \nAnn Lee\nHead gardener",
        "Sent from my iPhone",
        "Sent from my Galaxy-------- Original message --------From: Bob Date: 01/01/2024 Subject: Re: tea Coming?",
        "  On Mon, 1 Jan 2024 at 9:00, Bob<bob@example.org> wrote:   Coming?",
        "On Mon, 1 Jan 2024 at 09:00:00 Greenwich Mean Time, Bob of the\nCouncil <bob@example.org> wrote: Coming?",
        "On Mon, 1 Jan 2024 at 09:00,\nBob of the Parish Council\n<bob@example.org> wrote:\n\nComing?",
        "---- On Mon, 01 Jan 2024 09:00:00 +0000 Bob <bob@example.org> wrote ----\n\nComing?",
        "From: Bob\n\nSent: Monday\n\nComing?",
        "From: Bob\n<bob@example.org>\nSent: Monday\n\nComing?",
        "[image: logo.png]\n[cid:image001.png@01D]",
        "This email is confidential and intended solely\nfor the addressee.\n\nRegistered in England.",
    ],
)
def test_quotations_and_signatures_are_left_out(read, rest):
    assert read("a.eml", bytes(mail(f"Yes, gladly.\n\n{rest}"))) == (["Yes, gladly."], [])


def test_own_words_are_kept_wherever_they_stand(read):
    body = (
        "Bob wrote:\n> When?\nAt nine.\n> Where?\nThanks, the park.\n- bring tea\n\nOn the card she wrote:\nGet well."
    )
    expected = ["At nine.", "Thanks, the park.", "- bring tea", "On the card she wrote:", "Get well."]
    assert read("a.eml", bytes(mail(body))) == (expected, [])


def test_wrapped_lines_are_joined_and_attachments_left_out(read):
    first = "We met at the café by the station and talked for an hour about"
    message = mail(f"Hi Bob,\n\n{first}\nParis.", charset="iso-8859-1", cte="quoted-printable")
    message.add_attachment("Not my words.", filename="notes.txt")
    assert read("a.eml", bytes(message)) == (["Hi Bob,", f"{first} Paris."], [])


def test_html_only_mail(read):
    body = (
        "<p>Yes, <b>gladly</b>.</p><div>On 1 Jan 2024, Bob wrote:</div><blockquote>Coming?</blockquote>"
        '<p>At nine.</p><div class="gmail_signature">Ann Lee</div>'
    )
    assert read("a.eml", bytes(mail(body, subtype="html"))) == (["Yes, gladly.", "At nine."], [])


def test_choosing_the_author(read, sample):
    own = "From now the train leaves at 10:30."
    box = mailbox(mail(f"Hi.\n\n{own}"), mail("Noted.", "Zoë <zoe@example.org>"), mail("Good."))
    assert authors_of(sample("a.mbox", box)) == {"Ann Lee <ann@example.org>": 2, "Zoë <zoe@example.org>": 1}
    for author in ("ann lee", "ANN@example.org", "Ann Lee <ann@example.org>"):
        assert read("Sent", box, author=author) == (["Hi.", own, "Good."], [])
    lines, [error] = read("a.mbox", box, author="Ann")
    assert lines == [] and error.endswith('"Ann", only from "Ann Lee <ann@example.org>", "Zoë <zoe@example.org>".')


def test_spam_in_the_senders_name_is_left_out(read):
    spam = mail("Send money.")
    spam["X-Gmail-Labels"] = "Spam,Unread"
    assert read("a.mbox", mailbox(spam, mail("Good.")), author="Ann Lee") == (["Good."], [])


def test_apple_mail_files_are_mail(read):
    data = bytes(mail("Good.\n> Coming?"))
    assert read("1.emlx", b"%d   \n%s<?xml?><plist>flags</plist>" % (len(data), data)) == (["Good."], [])


@pytest.mark.parametrize("shift", range(0, 60, 6))
def test_a_mailbox_is_split_wherever_a_read_ends(read, shift):
    first = mailbox(mail("Noted.", "Bob <bob@example.org>"))
    box = first + b"x" * ((1 << 20) - len(first) - shift) + b"\n\n" + mailbox(mail("Good."))
    assert read("a.mbox", box, author="Ann Lee") == (["Good."], [])


def test_a_bad_message_does_not_end_the_mailbox(read):
    box = mailbox(mail("-----BEGIN PGP MESSAGE-----\nabc"), mail("Good."))
    assert read("a.mbox", box) == (["Good."], ["Cannot read message 1 of a.mbox: it is encrypted."])


@settings(derandomize=True, max_examples=100)
@given(st.text('ab @<>,;:."()[]\\=?é', max_size=20))
def test_a_malformed_sender_costs_one_message_at_most(read, sender):
    lines, errors = read("a.mbox", mailbox(f"From: {sender}\n\nOdd.\n".encode(), mail("Good.")))
    assert lines[-1] == "Good." and len(lines) + len(errors) == 2
