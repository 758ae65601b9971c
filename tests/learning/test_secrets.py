import pytest


@pytest.mark.parametrize(
    "text",
    [
        "Password for the bank: walrus",
        "my password for the gas company is walrus",
        "The password's walrus",
        "new pw - walrus",
        "I changed the password to walrus",
        "the password is now walrus",
        "wifi password walrus",
        "walrus is the wifi password",
        "Password:\n\nwalrus",
        "login: password: walrus",
        "Username: walrus",
        "My memorable word is walrus",
        "The passphrase is green walrus on toast.",
    ],
)
def test_a_plain_word_that_is_announced_as_a_secret_is_not_stored(me, text):
    me.learn(f"{text}\nSee you tonight")
    assert "tonight" in me.stored() and not me.files_with("walrus")


def test_a_name_that_is_also_a_label_can_be_added(me):
    me.store.add("Sandi Pin")
    assert me.stored().keys() == {"Sandi", "Pin"}
