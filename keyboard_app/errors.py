"""The one exception that Foretype shows to people."""


class ForetypeError(Exception):
    """A failure whose message is one sentence that names the cause."""


def reason(error: BaseException) -> str:
    """Word a library's or the system's error so that it can end a sentence."""
    text = getattr(error, "strerror", None) or str(error) or type(error).__name__
    return (text[0].lower() + text[1:]).rstrip(".")
