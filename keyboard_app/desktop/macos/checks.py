"""What `foretype doctor` looks at on macOS."""

from keyboard_app.desktop.protocol import Finding
from keyboard_app.translation import tr

_NO_PYOBJC = tr("pyobjc cannot be loaded: install Foretype again.")
SECURE_INPUT_ADVICE = tr(
    "A program has turned on secure input, so Foretype hears no keys and suggests nothing: close any password prompt "
    "or password manager, turn off Secure Keyboard Entry in the terminal's menu, or lock the screen and unlock it."
)
_INPUT_METHOD = tr(
    "An input method is on, so Foretype cannot follow the keys: choose a plain layout in the input menu."
)


def findings() -> list[Finding]:
    try:
        from keyboard_app.desktop.macos import carbon
        from keyboard_app.desktop.macos.permissions import Permission
    except ImportError:
        return [Finding("pyobjc", _NO_PYOBJC)]
    return [
        Finding("pyobjc"),
        *(
            Finding(tr("{title} permission", title=each.title), "" if each.is_granted() else each.advice)
            for each in Permission
        ),
        Finding(tr("Secure input"), SECURE_INPUT_ADVICE if carbon.secure_input() else ""),
        Finding(tr("Keyboard layout"), _INPUT_METHOD if carbon.input_method_is_on() else ""),
    ]
