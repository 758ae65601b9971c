"""Which files of an exported chat are not the chat. Anyone in it may have sent them."""

import re
from collections.abc import Callable, Collection
from pathlib import PurePosixPath

LARGEST_CHAT = 100_000_000

_WHATSAPP_CHAT = r"(?i)_chat[ \d()]*\.txt|.*whatsapp.*\.txt"
_WHATSAPP_FILE = r"[A-Z]{3}-\d{8}-WA\d+.*"
# iOS writes "<attached: NAME>" and Android "NAME (file attached)", in the phone's language.
_MENTION = r"(?m)<[^<>:\n]{1,30}:\s([^<>\n]{1,255})>|: \u200e?([^:\n]{1,255}) \([^()\n]{1,30}\)\r?$"
_OTHER_CHAT = r"result\.json|export_results\.html|messages\d*\.(?:html|json)|message_\d+\.(?:json|html)"
_ITS_FOLDERS = frozenset(
    """audio contacts css files gifs images js lists photos round_video_messages stickers video_files videos
    voice_messages""".split()
)
_GOOGLE_CHAT_FILE = "File-"
# Google's and Telegram's tables of contents, and what Messenger attaches to an encrypted chat.
_ALWAYS = r"(?:.*/)?(?:archive_browser\.html|export_results\.html|media/[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\.\w+)"


def attachments(names: Collection[str], read: Callable[[str], bytes]) -> set[str]:
    """`names` are the paths in one folder or archive, with forward slashes. `read` gives a file's bytes."""
    paths = {name: PurePosixPath(name) for name in names}
    mentioned: dict[PurePosixPath, set[str]] = {}
    exports = set()
    for name, path in paths.items():
        if re.fullmatch(_WHATSAPP_CHAT, path.name) and len(paths) > 1:
            found = re.findall(_MENTION, read(name).decode(errors="replace"))
            mentioned.setdefault(path.parent, set()).update((ios or android).strip() for ios, android in found)
        elif re.fullmatch(_OTHER_CHAT, path.name):
            exports.add(path.parent)

    def is_attachment(path: PurePosixPath) -> bool:
        if path.parent in mentioned and not re.fullmatch(_WHATSAPP_CHAT, path.name):
            return path.name in mentioned[path.parent] or bool(re.fullmatch(_WHATSAPP_FILE, path.name))
        if path.parent.name in _ITS_FOLDERS and not exports.isdisjoint(path.parent.parents):
            return True
        is_beside = path.parent in exports and path.name.startswith(_GOOGLE_CHAT_FILE)
        return is_beside or bool(re.fullmatch(_ALWAYS, path.as_posix()))

    return {name for name, path in paths.items() if is_attachment(path)}
