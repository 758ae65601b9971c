"""The automatic spaces and capitals, typed on real keys in the window and elsewhere, and on the on-screen keys.

Keys are written as they are pressed. [word] is taken from the bar, where a plain word is put if need be.
← is Backspace, and ↶ takes back a pick. On the on-screen keys, a letter after ^ is left to the automatic Shift.
"""

import re
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.copying.core_desks import Assistant, Keyboard, Window
from keyboard_app.access.commands import Say
from keyboard_app.access.layout import Key
from keyboard_app.desktop.protocol import Field, Kind
from keyboard_app.editing.candidates import Around, Candidate, CandidateKind
from keyboard_app.editing.tracked_text import Origin
from keyboard_app.prediction.predictor import Predictor
from tests.support.core import start_core
from tests.support.models import model_from

ENGLISH = r"""
[ten]x←.She                         ten. She
[ten]xyz←←←.She                     ten. She
[ten],←←.She                        ten. She
[ten][the]↶.She                     ten. She
[ten]x←,x←[but]x←!                  ten, but!␣
[friend].←←s                        friends
[walk]←ing                          walking
48213.cou[could]                    48213. Could␣
at 12.Th[That's]                    at 12. That's␣
48213.cou[could]←                   48213. Could
so,wor[world]                       so, world␣
src/my.wor[world]                   src/my.world␣
wait...wha[what]                    wait...what␣
[said]'no'                          said 'no'
[said]'so'                          said 'so'
[said]'[hello]'[and]                said 'hello' and␣
[said]‘no’                          said ‘no’
[the]'90s                           the '90s
[the]’90s                           the ’90s
[Peter]'s [we]'ll                   Peter's we'll
[rock]'n'                           rock 'n'
my [parents]'[house]                my parents' house␣
my parents'[house]                  my parents' house␣
She said 'hello'[and]               She said 'hello' and␣
a 5" [nail]"[yes]"                  a 5" nail "yes"␣
[said],"[Hello]."[Then]             said, "Hello." Then␣
so *[really]*[good]                 so *really* good␣
[report].pdf                        report.pdf
[report].pdfg←                      report.pdf
[report].pdf←←ng                    report.png
[report].py is                      report.py is
[report]-2024.pdf                   report-2024.pdf
[report].v2.pdf                     report.v2.pdf
[example].com.Th[Then]              example.com. Then␣
[thanks]@sam.See                    thanks @sam.See
[said]'all good'                    said 'all good'
[o]'clock                           o'clock
[local].co.u[uk]                    local.co.uk␣
[local].c[co].uk                    local.co.uk
[song].mp3                          song.mp3
[example].com                       example.com
[example].co.uk/a                   example.co.uk/a
[home].Come                         home. Come
[home].come                         home. come
[done].it is                        done. it is
[time]!←ne[next]                    time!next␣
[end].''                            end.''␣
[say]''Hi''                         say ''Hi''
[done].←xyz                         done.xyz
[done]. com                         done. com
[sorry]:(                           sorry :(
[sorry]:(x←                         sorry :(
[sorry]:([I]                        sorry :( I␣
[note]:(see                         note: (see
[thanks]:D                          thanks :D
[thanks]:p←it                       thanks: it
'[hello]'s←and                      'hello' and
[thanks]:Do                         thanks: Do
[thanks];-)                         thanks ;-)
[thanks]!:)                         thanks! :)
[thanks]<3                          thanks <3
[thanks]😀😀[and]                   thanks 😀😀 and␣
[thanks]@sam                        thanks @sam
[thanks]#tag                        thanks #tag
[info]@example.org                  info@example.org
[first].[last]@[example].org        first.last@example.org
[about]-5                           about -5
[about].5                           about .5
[done].5                            done. 5
[report].pdf←←←Then                 report. Then
[about]$5                           about $5
[mid]-1990s                         mid-1990s
[Apollo]-11                         Apollo-11
[well]-known                        well-known
[well]- [yes]                       well - yes␣
[well]-- yes                        well -- yes
[well]–[yes]                        well – yes␣
[north]–south                       north–south
[well]—yes                          well—yes
[and]/[or]                          and/or␣
[you]&[me]                          you & me␣
[wait]...[what]                     wait... what␣
[why] ?                             why ?
at 9 [a].m. sharp                   at 9 a.m. sharp
3.5 e.g. x.y,z                      3.5 e.g. x.y,z
"""
GERMAN = """
„gute [Nacht]“.                     „gute Nacht“.␣
[sagte]»Hallo«                      sagte »Hallo«
[sagte]:„[Hallo].“[Er]              sagte: „Hallo.“ Er␣
[sagte]»[nein]«[und]                sagte »nein« und␣
[ein]- und aus                      ein- und aus
[ein]- [und][aus]                   ein- und aus␣
[ein]``[Witz]''[und]                ein ``Witz'' und␣
[gut]- aber                         gut - aber
[Firma].de                          Firma.de
[Lehrer]*innen                      Lehrer*innen
[geht]'s                            geht's
"""
FRENCH = """
[pourquoi]?![Je]                    pourquoi ?! Je␣
[dit]:«[Bonjour]».                  dit : « Bonjour ».␣
[dit]«oui»                          dit «oui»
[dit]«oui [merci]»                  dit «oui merci»␣
[dit]'oui'                          dit 'oui'
[jusqu]'ici                         jusqu'ici
[merci]:)                           merci :)
[merci]←!                           merci!
"""
SPANISH = """
[dijo]:¿[Qué]?¡[No]!                dijo: ¿Qué? ¡No!␣
[dijo]«[hola]».                     dijo «hola».␣
"""
ON_THE_KEYS = {
    "en": """
^see [report].^pdf                  See report.pdf
^go [home].^come                    Go home. Come
^go [home].^co[Come]                Go home. Come␣
^go [home].^com[coming]             Go home. Coming␣
^see [example].^com now             See example.com now
^go [home].^com←←←^we               Go home. We
^www.example.org                    www.example.org
^anna@example.org                   anna@example.org
^notes.txt is                       notes.txt is
^iPhone                             iPhone
^bBC                                BBC
^hi. '^hello                        Hi. 'Hello
^hi. ‘^hello                        Hi. ‘Hello
^hi. «^hello                        Hi. «Hello
^hi. (^hello. #^tag                 Hi. (Hello. #tag
^lee et al. ^found                  Lee et al. found
^add 5 lbs. ^of                     Add 5 lbs. of
^we sat. ^then                      We sat. Then
^so do I. ^but I don't. ^no         So do I. But I don't. No
""",
    "de": """
^ja evtl. ^morgen                   Ja evtl. morgen
^ja d. ^h. ^fertig                  Ja d. h. fertig
^am 3. ^und 1999. ^dann             Am 3. und 1999. Dann
^ja. „^nein                         Ja. „Nein
""",
}


@cache
def model(language):
    return Predictor(language).model


def rows(table):
    return [[part.replace("␣", " ") for part in re.split(r"\s{2,}", line)] for line in table.strip().splitlines()]


def put(desk, before, after):
    if isinstance(desk, Window):
        desk.editor.load(before + after, len(before))
    else:
        desk.application.focus(Field(Kind.SAFE, "other"), before, after)


def play(desk, keys, afresh=True):
    if afresh:
        desk.start()
    for word, is_left, key in re.findall(r"\[(.+?)\]|(\^?)(.)", keys):
        if word:
            offer = desk.editor.offer
            if word not in offer.words and word.replace("'", "").isalpha():
                like = offer.candidates[-1] if offer.candidates else Candidate("", CandidateKind.WORD, Around())
                desk.editor.offer = replace(offer, candidates=(replace(like, text=word),))
            desk.pick(word)
        elif key in "←↶":
            (desk.backspace if key == "←" else desk.undo_pick)()
        else:
            (desk.key if is_left else lambda key: press(desk, key))(key)
    return desk.text()


def press(desk, key):
    if desk.has_shift_key and key.isalpha() and key.isupper() != desk.shift_is_on():
        desk.shift()
    desk.key(key.lower() if desk.has_shift_key else key)


@pytest.fixture(scope="module")
def desk_for(tmp_path_factory):
    @cache
    def desk_for(kind, language):
        profile = tmp_path_factory.mktemp("profile")
        return kind(start_core(profile, model(language), on_disk=False, learning=False, suggestions=9))

    return desk_for


@pytest.mark.parametrize("kind", [Window, Assistant, Keyboard])
@pytest.mark.parametrize(
    ("language", "table"),
    [("en", ENGLISH), ("de", GERMAN), ("fr", FRENCH), ("es", SPANISH)],
    ids=lambda value: value[:2].strip(),
)
def test_what_was_meant_arrives(desk_for, kind, language, table):
    desk = desk_for(kind, language)
    assert not [(keys, got) for keys, text in rows(table) if (got := play(desk, f"so {keys}")[3:]) != text]


@pytest.mark.parametrize("language", ON_THE_KEYS)
def test_the_automatic_capital_is_provisional_too(desk_for, language):
    desk, table = desk_for(Keyboard, language), rows(ON_THE_KEYS[language])
    assert {keys: play(desk, keys) for keys, _ in table} == dict(table)


def test_one_language_s_abbreviation_is_another_s_word(profile, tmp_path):
    swedish = Keyboard(start_core(profile, model_from(tmp_path, "Vi ses sen.", language="sv"), on_disk=False))
    assert play(swedish, "^vi ses sen. ^bra, t.ex. ^nu") == "Vi ses sen. Bra, t.ex. nu"


def test_a_common_word_is_no_ending_in_a_language_without_a_list_of_them(profile, tmp_path):
    dutch = Keyboard(start_core(profile, model_from(tmp_path, "De kat is in de tuin.", language="nl"), on_disk=False))
    assert play(dutch, "^in de [tuin].^de [kat].^nl ") == "In de tuin. De kat.nl "


@pytest.mark.parametrize("kind", [Window, Assistant, Keyboard])
def test_snippets_and_added_words_follow_the_same_rules(core, kind):
    for form, text in {"@@": "anna@example.org", "omw": "on my way to Leeds", ";sig": "best wishes"}.items():
        core.words.store.set_snippet(form, text)
    core.words.store.add("Node.js", "C++", "AT&T", ".NET")
    desk = kind(core)
    for keys, text in {
        "so [to]@@[anna@example.org]and": "so to anna@example.org and",
        "@@[anna@example.org].Or": "anna@example.org. Or",
        "Omw[On my way to Leeds]": "On my way to Leeds ",
        "so (omw[on my way to Leeds])": "so (on my way to Leeds) ",
        "so [and];sig[best wishes]": "so and best wishes ",
        "so [done].;sig[Best wishes]": "so done. Best wishes ",
        "so C[C++],AT[AT&T].": "so C++, AT&T. ",
        "so [use].NET": "so use .NET",
        "so [Node].js, [Node].Yes": "so Node.js, Node. Yes",
    }.items():
        assert play(desk, keys) == text


@pytest.mark.parametrize("private", [False, True])
def test_a_phrase_goes_in_as_a_word_does(core, private):
    core.settings.change(private=private, automatic_capitals=False)
    desk = Keyboard(core)
    for before, after, text in [("", "t", "I am in pain t"), ("helpx←", ".", "help I am in pain. ")]:
        play(desk, before)
        desk.keyboard.choose(Key(Say("I am in pain"), "", ""))
        desk.key(after)
        assert desk.text() == text


@pytest.mark.parametrize("field", [Field(Kind.PASSWORD), Field(terminal=True)])
def test_a_password_or_a_command_gets_no_space(core, field):
    desk = Keyboard(core)
    desk.application.focus(field)
    desk.key("a")
    desk.keyboard.choose(Key(Say("one two"), "", ""))
    desk.key(".")
    assert desk.text() == "aone two."


@pytest.mark.parametrize(("first", "then"), [("", ".org"), (".o", "[org]")])
def test_letters_typed_while_learning_was_off_stay_unlearned_when_they_are_rewritten(core, first, then):
    desk = Window(core)
    core.settings.change(learning=False)
    play(desk, f"see [info]@wombleton{first}")
    core.settings.change(learning=True)
    assert play(desk, then, afresh=False).strip() == "see info@wombleton.org"
    assert not any("wombleton" in run.text for run in desk.editor.text.runs() if run.origin is Origin.TYPED)


@pytest.mark.parametrize("kind", [Window, Assistant, Keyboard])
@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("[report].pdf", "the report.pdf today"),
        ("[report]'s", "the report's today"),
        ("[report],", "the report, today"),
    ],
)
def test_a_pick_in_mid_text_leaves_the_users_space(desk_for, kind, keys, text):
    desk = desk_for(kind, "en")
    put(desk, "the rep", " today")
    play(desk, keys, afresh=False)
    assert desk.text() + ("" if kind is Window else desk.application.after) == text


@pytest.mark.parametrize("kind", [Window, Assistant])
def test_a_space_is_not_provisional_again_after_a_click_or_in_another_text(desk_for, kind):
    desk = desk_for(kind, "en")
    play(desk, "so [ten]cats")
    desk.editor.select(7, 7) if kind is Window else desk.application.click_at(7)
    assert play(desk, "-", afresh=False).startswith("so ten -")
    play(desk, "so [ten]")
    put(desk, "so ten ", "")
    assert play(desk, ".5", afresh=False) == "so ten .5"


def test_undo_takes_back_a_whole_word_that_has_moved_a_space(desk_for):
    assert play(desk_for(Window, "en"), "my [report].pdf↶") == "my report. "


def test_a_line_that_may_be_a_password_is_not_remembered(core):
    desk = Assistant(core)
    desk.application.focus(Field(Kind.UNKNOWN))
    play(desk, "hunter2secret", afresh=False)
    desk.key("\n")
    assert not any("hunter" in state.end.text for state in desk.editor.session._automatic._earlier)


KEYS = st.sampled_from([*"scomDé5 .,:;!'\"“„»«()-–/@&*<\n😀\u0301", "←", "←", 0, 0, 1, 2])


@given(st.lists(KEYS, max_size=20), st.sampled_from(["en", "fr"]))
def test_only_what_foretype_added_is_ever_changed(desk_for, keys, language):
    window, elsewhere = desk_for(Window, language), desk_for(Assistant, language)
    for desk in (window, elsewhere):
        desk.start()
    has_picked = False
    for key in keys:
        before = window.text()
        if isinstance(key, int):
            if key < len(window.words()) and window.words() == elsewhere.words():
                has_picked, word = True, window.words()[key]
                for desk in (window, elsewhere):
                    desk.pick(word)
                assert window.text().lower().rstrip(" ").endswith(word.lower())
            continue
        for desk in (window, elsewhere):
            desk.backspace() if key == "←" else desk.key(key)
        plain = before[:-1] if key == "←" else before + key
        assert window.text().replace(" ", "").lower() == plain.replace(" ", "").lower()
        assert has_picked or window.text() == plain
        assert key != "←" or len(window.text()) <= len(plain)
        assert elsewhere.text().replace(" ", "").lower() == plain.replace(" ", "").lower()
