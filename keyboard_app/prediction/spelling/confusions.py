"""The spellings that people take for one another. Within a group, such as f/ph, any may be written for any other."""

from typing import NamedTuple


class Spellings(NamedTuple):
    # Single letters with one sound.
    letters: str = ""
    # Longer spellings of one consonant or ending.
    clusters: str = ""
    vowels: str = ""
    near_sounds: str = ""
    # Not groups, but pairs whose second letter is seldom heard.
    silent: str = ""


# Mirrored and similar shapes, which dyslexic writers confuse.
LOOKALIKES = "b/d/p p/q g/q m/n m/w n/u u/v i/l"

SPELLINGS = {
    "en": Spellings(
        letters="c/k c/s s/z g/j i/y k/q",
        clusters="""f/ff/ph/gh f/ugh k/c/ck/ch k/cc k/c/qu/que qu/kw/cw x/ks/cs/cks/cc/ct/gz/xc s/sc/ps c/ss/sc z/ss
            sh/ti/ci/si/ch/ss/ssi/sci sh/ce sh/s s/ce/se j/dg/ge/dge g/dg n/kn/gn/pn r/wr/rh m/mb/mn w/wh h/wh
            t/ed d/ed t/pt/bt t/ght te/ght l/le/el/al/ul/il/ol er/re ch/tu/tch ch/t ry/ary/ery/ory""",
        vowels="""e/ee/ea/ie/ei y/ie/ee/ey/ea i/ee/ea i/y/igh a/ai/ay/ei/ey o/oa/ow/ou/oe u/oo/ew/ou/ue/ui/eau
            o/or/au/aw a/er u/yo/yoo/you u/io u/iou er/ur/ir/or/ar/ure/our""",
        near_sounds="d/t b/p f/v g/k c/g c/q m/n s/t c/t u/w v/w c/x s/x x/z l/r f/th v/th j/ch l/w",
        silent="gh ig ug wh rh ch sc ck xc xh mb mn gu cq ow",
    ),
    "de": Spellings(
        letters="f/v v/w i/y d/t b/p g/k c/k",
        clusters="f/ph/pf x/ks/chs k/ck z/tz/ts t/dt/th s/sch sh/sch qu/kw",
        vowels="ei/ai eu/au/oi i/ie/ih a/ah/aa e/eh/ee/ah o/oh/oo u/uh",
        silent="ah eh ih oh uh",
    ),
    "es": Spellings(letters="b/v c/s/z g/j i/y c/k s/x", clusters="y/ll k/c/qu g/gu x/cs/cc nb/mb/nv np/mp"),
    "fr": Spellings(
        letters="c/s s/z g/j i/y c/k",
        clusters="f/ph k/c/qu/que c/ss s/ss/ti",
        vowels="o/au/eau e/ai/ei/er/ez/et in/ain/ein/im an/en/am/em/ant/ent on/om oi/oa/wa",
    ),
}
