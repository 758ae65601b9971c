"""Signs Windows programs and libraries with the publisher's certificate. The installer's script runs it too.

    python3 packaging/windows_signing.py FILE...

It uses the standard library alone. docs/installers.md lists the variables that it reads.
"""

import os
import shlex
import shutil
import struct
import subprocess
import sys
from pathlib import Path

from system_packages import install_programs

_CODE = (".dll", ".exe", ".pyd")
# Places in a 64-bit program: where it says its header is, and where that header gives the size of its signature.
_HEADER_POINTER, _SIGNATURE_SIZE = 0x3C, 0xAC


def is_set_up() -> bool:
    """Stops the build at once for a certificate that is not there."""
    certificate = os.environ.get("WINDOWS_CERTIFICATE")
    if certificate and not os.path.isfile(certificate):
        sys.exit("WINDOWS_CERTIFICATE must be the path of a .pfx file.")
    return bool(certificate or os.environ.get("WINDOWS_SIGN_COMMAND"))


def sign_folder(folder: Path) -> None:
    """Smart App Control judges every library that is loaded. Those that their makers have signed are left so."""
    for file in sorted(folder.rglob("*")):
        if file.suffix.lower() in _CODE and not is_signed(file):
            sign(file)
            if not is_signed(file):
                sys.exit(f"Signing left {file.name} without a signature.")


def is_signed(file: Path) -> bool:
    data = file.read_bytes()
    [header] = struct.unpack_from("<I", data, _HEADER_POINTER)
    return struct.unpack_from("<I", data, header + _SIGNATURE_SIZE) != (0,)


def sign(file: Path) -> None:
    if command := os.environ.get("WINDOWS_SIGN_COMMAND"):
        _run([*shlex.split(command), file], file)
        return
    certificate, password = os.environ["WINDOWS_CERTIFICATE"], os.environ.get("WINDOWS_CERTIFICATE_PASSWORD", "")
    clock = os.environ.get("WINDOWS_TIMESTAMP_URL")
    if sys.platform == "win32":
        options = [*(["/p", password] if password else []), *(["/tr", clock, "/td", "SHA256"] if clock else [])]
        _run([_signtool(), "sign", "/fd", "SHA256", "/f", certificate, *options, file], file)
    else:
        install_programs({"osslsigncode": "osslsigncode"})
        signed = file.with_name(f"{file.name}.signed")
        options = ["-pkcs12", certificate, "-pass", password, *(["-ts", clock] if clock else [])]
        _run(["osslsigncode", "sign", "-h", "sha256", *options, "-in", file, "-out", signed], file)
        signed.replace(file)


def _signtool() -> str:
    kits = Path(os.environ["PROGRAMFILES(X86)"], "Windows Kits", "10", "bin")
    found = shutil.which("signtool") or max(map(str, kits.glob("*/x64/signtool.exe")), default="")
    return found or sys.exit("Install the Windows SDK, which has signtool.")


def _run(command: list[str | Path], file: Path) -> None:
    """A failure does not quote the command, which may hold a password."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    except OSError as error:
        sys.exit(f"Cannot run {command[0]}: {error.strerror}.")
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\nSigning {file.name} failed.")


if __name__ == "__main__":
    if not (sys.argv[1:] and is_set_up()):
        sys.exit(__doc__)
    for name in sys.argv[1:]:
        sign(Path(name))
