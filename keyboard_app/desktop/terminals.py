"""Knows a terminal by its program's name."""

_NAMES = frozenset(
    """alacritty blackbox console contour cool-retro-term foot footclient ghostty guake kgx kitty konsole ptyxis rio
    rxvt sakura st st-256color tabby terminator terminology termit termite tilda tilix urxvt warp yakuake""".split()
)
# A terminal inside a web page or an editor calls itself an ordinary text field, of this class.
WEB_TERMINAL_CLASS = "xterm-helper-textarea"


def is_terminal(application: str) -> bool:
    name = application.rpartition(".")[2]
    return name in _NAMES or name.endswith("term") or "terminal" in name or name.startswith("wezterm")
