"""A program that speaks its standard input through SAPI, in the language that its argument names."""

import locale
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

# The voices that Settings installs with a language are listed only here.
_NEWER_VOICES = r"HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Speech_OneCore\Voices"
# Or a text that begins with "<" would be read as commands.
_NOT_XML = 16
_WINDOWS_NAMES = {"no": "nb"}


def speak(text: str, language: str, client: Any) -> None:
    """`client` makes COM objects. The user's own voice speaks if it has the language, or if no other has."""
    speaker = client.CreateObject("SAPI.SpVoice")
    language = language.partition("-")[0].lower()
    for voice in _voices(speaker, client):
        with suppress(Exception):  # A voice may name no language, or have been half removed.
            if _WINDOWS_NAMES.get(language, language) in _languages_of(voice):
                speaker.Voice = voice
                break
    speaker.Speak(text, _NOT_XML)


def _voices(speaker: Any, client: Any) -> Iterator[Any]:
    """Whatever goes wrong with a list, the text must still be spoken."""
    with suppress(Exception):
        yield speaker.Voice
        yield from _items(speaker.GetVoices())
    with suppress(Exception):
        category = client.CreateObject("SAPI.SpObjectTokenCategory")
        category.SetId(_NEWER_VOICES, False)
        yield from _items(category.EnumerateTokens())


def _items(tokens: Any) -> Iterator[Any]:
    return map(tokens.Item, range(tokens.Count))


def _languages_of(voice: Any) -> set[str]:
    """It lists them as Windows' numbers for locales, such as "409;9"."""
    numbers = (int(number, 16) for number in voice.GetAttribute("Language").split(";"))
    return {locale.windows_locale.get(number, "").partition("_")[0] for number in numbers}


def main() -> int:
    import comtypes.client

    try:
        speak(sys.stdin.buffer.read().decode(), sys.argv[1], comtypes.client)
    except Exception:  # An installed program would show the traceback in a dialog.
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
