"""Prints the template from which a translation starts.

    python packaging/extract_messages.py > foretype.pot

It needs xgettext. A finished translation is compiled to assets/locale/LANGUAGE/LC_MESSAGES/foretype.mo.
"""

import subprocess
from pathlib import Path
from unittest import mock

from keyboard_app import keys
from keyboard_app.access import layout_keys
from keyboard_app.access.layout import SIZES
from keyboard_app.access.layout_file import BUILT_IN, load_layout
from keyboard_app.resources import asset

_ROOT = Path(__file__).resolve().parent.parent
_XGETTEXT = "xgettext --language=Python --from-code=UTF-8 --keyword --keyword=tr --keyword=tr_count:1,2 --output=-"


def key_wording() -> list[str]:
    """What `look_up` is asked for when every named key and built-in layout is made."""
    look_up = mock.Mock(side_effect=str)
    with mock.patch.object(keys, "look_up", look_up), mock.patch.object(layout_keys, "look_up", look_up):
        for name in (*keys.NAMED_KEYS, *keys.BUTTONS):
            _ = keys.Chord(name).label
        for name in BUILT_IN:
            for size in SIZES:
                load_layout(name, size, asset(""))
    return sorted({call.args[0] for call in look_up.call_args_list if any(map(str.isalpha, call.args[0]))})


def main() -> None:
    sources = sorted(str(path.relative_to(_ROOT)) for path in (_ROOT / "keyboard_app").rglob("*.py"))
    calls = "".join(f"# A key's label or spoken name.\ntr({wording!r})\n" for wording in key_wording())
    command = [*_XGETTEXT.split(), "--add-comments=A key's", *sources, "-"]
    subprocess.run(command, input=calls.encode(), cwd=_ROOT, check=True)


if __name__ == "__main__":
    main()
