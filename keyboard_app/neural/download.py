"""Fetches one file, going on from where an earlier attempt stopped. This is Foretype's only use of the network."""

from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

import httpx

from keyboard_app.errors import ForetypeError, reason
from keyboard_app.translation import tr

_TIMEOUT_SECONDS = 30


def download(address: str, path: Path, size: int, arrived: Callable[[int], None]) -> None:
    """Bring `path` to `size` bytes. `arrived` is told how many it has, and may raise to stop."""
    with open(path, "ab") as file:
        if (length := file.tell()) >= size:
            return
        # Compression would change what a range means.
        headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={length}-"} if length else {})
        try:
            with httpx.stream("GET", address, headers=headers, follow_redirects=True, timeout=_TIMEOUT_SECONDS) as got:
                if got.status_code == HTTPStatus.OK:  # The whole file, whatever was asked for.
                    length = file.truncate(0)
                elif got.status_code != HTTPStatus.PARTIAL_CONTENT:
                    raise ForetypeError(
                        tr("Cannot download {name}: the server answered {code}.", name=path.name, code=got.status_code)
                    )
                for block in got.iter_bytes():
                    length += file.write(block)
                    arrived(length)
                    if length > size:
                        break
        # httpx raises the last three for proxy settings that it cannot use.
        except (httpx.HTTPError, httpx.InvalidURL, ImportError, ValueError) as error:
            raise ForetypeError(
                tr("Cannot download {name} ({reason}); try again to resume.", name=path.name, reason=reason(error))
            ) from error
    if length < size:
        raise ForetypeError(tr("The download of {name} stopped early; try again to resume.", name=path.name))
