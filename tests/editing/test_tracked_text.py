from hypothesis import given
from hypothesis import strategies as st

from keyboard_app.editing.history import History
from keyboard_app.editing.realigning import realigned
from keyboard_app.editing.tracked_text import Origin, Run, TrackedText

RUNS = st.lists(st.builds(Run, st.text("ab \n", max_size=9), st.sampled_from(Origin)), max_size=4)


def characters(runs):
    return [(character, run.origin) for run in runs for character in run.text]


@given(RUNS, st.lists(st.tuples(st.integers(0, 30), st.integers(0, 5), RUNS, st.booleans()), max_size=8))
def test_edits_agree_with_a_plain_list_and_undo_restores_every_origin(start, edits):
    text, plain = TrackedText(start), characters(start)
    history = History(text)
    for place, length, runs, joins in edits:
        low, high = min(place, len(plain)), min(place + length, len(plain))
        history.replace(low, high, runs, None, joins=joins)
        plain[low:high] = characters(runs)
        assert characters(text.runs()) == plain and len(text) == len(plain)
    while history.can_undo:
        history.undo(None)
    assert characters(text.runs()) == characters(start)
    while history.can_redo:
        history.redo(None)
    assert characters(text.runs()) == plain


@given(RUNS, st.text("abAİ \n", max_size=30))
def test_realigning_gives_the_new_text_and_invents_no_typing(runs, new):
    old = TrackedText(runs)
    text, start = realigned(old, Run(new, Origin.OTHER), cut_before=False, cut_after=False)
    assert (text.text(), start) == (new, 0)
    typed = [sum(origin is Origin.TYPED for _, origin in characters(one.runs())) for one in (text, old)]
    assert typed[0] <= typed[1]
