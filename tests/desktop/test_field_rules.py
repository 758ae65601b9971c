"""The rules that every desktop shares, over a made-up accessibility tree."""

import pytest

from keyboard_app.desktop.fields.browsers import is_private, may_be_private
from keyboard_app.desktop.fields.judge import Judge
from keyboard_app.desktop.fields.nodes import Details, Role, Side
from keyboard_app.desktop.fields.text import field_text, is_masked
from keyboard_app.desktop.protocol import Kind

LEARNED, SECRET, OFF_RECORD = (Kind.SAFE, False), (Kind.PASSWORD, False), (Kind.SAFE, True)


class Node:
    def __init__(self, role, name="", *children, text="", **details):
        self._role, self._name, self._text, self._details = role, name, text, Details(**details)
        self.above, self.below = None, []
        self.hold(*children)

    def hold(self, *children):
        self.below = list(children)
        for child in children:
            child.above = self

    def key(self):
        return self

    def role(self):
        return self._role

    def name(self):
        return self._name

    def parent(self):
        return self.above

    def siblings(self, side):
        row = list(self.above.children(side))
        return iter(row[row.index(self) + 1 :])

    def children(self, side):
        return iter(self.below if side is Side.AFTER else self.below[::-1])

    def details(self):
        return self._details

    def content(self):
        return self._text

    address = content

    def passwords(self):
        return [node for node in self.below if node.role() is Role.PASSWORD]


def line(name="", **details):
    return Node(Role.FIELD, name, **details)


def area(name="", **details):
    return line(name, multi_line=True, **details)


def page(*children, title="Shop", address="https://shop.example/"):
    document = Node(Role.PAGE, title, *children, text=address)
    Node(Role.OTHER, f"{title} — Mozilla Firefox", document)
    return document


def verdict(field, judge=None):
    return (judge or Judge()).verdict(field, "firefox", is_editable=True)[1:]


@pytest.mark.parametrize(
    ("field", "title", "result"),
    [
        (line("Message"), "Reset your password", LEARNED),
        (line("Password"), "Password", SECRET),
        (line("Password", text="Password1"), "Shop", SECRET),
        (line("Enter your password to continue to the shop"), "Shop", SECRET),
        (line("Contraseña"), "Shop", SECRET),
        (line(placeholder="One-time code"), "Shop", SECRET),
        (line("Answer", description="For your security question"), "Shop", SECRET),
        (line(html_id="confirmPassword"), "Shop", SECRET),
        (line(code_names=["one-time-code"]), "Shop", SECRET),
        (line(text_before="PIN:"), "Shop", SECRET),
        (area("Recovery phrase"), "Shop", SECRET),
        (area("Enter your recovery phrase"), "Import a recovery phrase", OFF_RECORD),
        (area("Message", description="Never share your password"), "Shop", OFF_RECORD),
        (area("I forgot my password", text="I forgot my password again"), "Shop", LEARNED),
        (area("Password policy", rich=True), "Password policy - Documents", LEARNED),
        (area("Message #password-help", rich=True), "#password-help - Chat", LEARNED),
        (line("I forgot my password", text="I forgot my password"), "Shop", OFF_RECORD),
        (line("Reply to How do I change my password?"), "How do I change my password?", OFF_RECORD),
        (line(types=["search"]), "Shop", OFF_RECORD),
        (line("In E-Mails suchen"), "Shop", OFF_RECORD),
        (line(placeholder="メールを検索"), "Shop", OFF_RECORD),
        (line(code_names=["q"]), "Shop", OFF_RECORD),
        (area("Search", types=["combobox"]), "Shop", OFF_RECORD),
        (line("Research topic", html_id="research"), "Shop", LEARNED),
        (area("Search the archive and say what you found"), "Shop", LEARNED),
    ],
)
def test_a_field_is_judged_by_what_it_says_of_itself(field, title, result):
    page(field, title=title)
    assert verdict(field) == result


def test_a_field_is_judged_by_what_is_around_it():
    captioned, revealed, grouped, searching, chat, after_box = (line() for _ in range(6))
    page(Node(Role.OTHER, "", Node(Role.TEXT, "Security answer")), Node(Role.OTHER, "", captioned))
    page(revealed, Node(Role.BUTTON, "Hide password"))
    page(Node(Role.GROUP, "Recovery phrase", grouped), Node(Role.SEARCH, "", searching))
    page(Node(Role.TEXT, "Password"), Node(Role.PASSWORD), Node(Role.BUTTON, "Show password"), chat)
    page(Node(Role.BUTTON, "Show password"), Node(Role.TEXT, "Show password"), after_box)
    assert [verdict(field) for field in (captioned, revealed, grouped)] == [SECRET] * 3
    assert [verdict(field) for field in (searching, chat, after_box)] == [OFF_RECORD, LEARNED, LEARNED]


@pytest.mark.parametrize("details", [{}, {"html_id": "f2"}])
def test_a_password_stays_one_and_keeps_its_key_when_the_page_swaps_it(details):
    judge, user, hidden, shown, chat = Judge(), line(), Node(Role.PASSWORD, **details), line(**details), line()
    document = page(user, hidden, chat)
    judge.note_passwords(document)
    document.hold(user, *[Node(Role.OTHER)] * len(details), shown, chat)
    assert judge.verdict(shown, "firefox", is_editable=True) == (hidden, Kind.PASSWORD, False)
    assert verdict(user, judge) == verdict(chat, judge) == LEARNED


def test_all_of_a_browser_but_its_web_pages_is_off_the_record():
    address_bar, setting, detached, blank = (area() for _ in range(4))
    Node(Role.OTHER, "Mozilla Firefox", address_bar)
    page(setting, address="moz-extension://1234/vault.html")
    Node(Role.PAGE, "", detached)
    page(blank, address="about:blank")
    assert [verdict(field) for field in (address_bar, setting, detached, blank)] == [*[OFF_RECORD] * 3, LEARNED]


@pytest.mark.parametrize(
    ("application", "title", "result"),
    [
        ("firefox-esr", "Shop — Mozilla Firefox Private Browsing", True),
        ("firefox", "Shop — Mozilla Firefox Privater Modus", True),
        ("firefox", "Shop — Приватный просмотр Mozilla Firefox", True),
        ("firefox", "Shop — \u200fMozilla Firefox - גלישה פרטית", True),
        ("some-fork", "Shop — Navigation privée de Fork", True),
        ("chromium", "Shop – Chromium (Navigation privée)", True),
        ("google chrome", "Shop - Google Chrome（シークレット モード）", True),
        ("brave-browser", "Shop - Brave (Privat)", True),
        ("msedge", "Shop - [InPrivate] - Microsoft\u200b Edge", True),
        ("safari", "Shop, Private Browsing", True),
        ("tor browser", "Shop", True),
        ("firefox", "Private Browsing explained — Mozilla Firefox", False),
        ("chromium", "Hide (Incognito) - Chromium", False),
        ("mousepad", "InPrivate notes - Mousepad", False),
    ],
)
def test_a_private_window_is_known_by_its_title(application, title, result):
    assert is_private(application, title) is result


def test_chromiums_title_bar_never_shows_that_a_window_is_not_private():
    assert may_be_private("google-chrome", "Shop - Google Chrome")
    assert not may_be_private("firefox", "Shop — Mozilla Firefox")


def test_text_of_nothing_but_bullets_is_masked():
    assert is_masked(field_text("••", "•", selected=False))
    assert not is_masked(field_text("• milk", "", selected=False))
