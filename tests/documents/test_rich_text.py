import pytest


@pytest.mark.parametrize("name", ["a.rtf", "a.doc", "a.txt"])
def test_rich_text_gives_its_paragraphs(read, name):
    text = (
        r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fswiss Arial;}{\f1\fcharset204 Arial;}}{\info{\author Bob}}"
        r"\f0 Zo\'eb doesn\rquote t {\b kn}ow \u-10179?\u-8704?\par{\f1\'c4\'e0}\par "
        r'{\field{\*\fldinst{HYPERLINK "http://example.org"}}{\fldrslt{\ul the plan}}}{\pict ' + "0f" * 900 + r"}\par "
        r"\trowd\cellx900\cellx1800 left\cell a|b\cell\row}"
    )
    assert read(name, text) == (["Zoë doesn’t know 😀", "Да", "the plan", "left", "a|b"], [])


@pytest.mark.parametrize("text", [r"{\rtf1\u99999999?}", r"{\rtf1\uc x}", r"{\rtf1{\pict\bin x}}"])
def test_damage_is_named(read, text):
    assert read("a.rtf", text) == ([], ["Cannot read a.rtf: it is damaged or incomplete."])
