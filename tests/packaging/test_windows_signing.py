"""Signs pip's small Windows programs with a certificate made here, and packs them in place of Foretype."""

import shlex
import shutil
import subprocess
import sys
from importlib.metadata import distribution

import pytest
import windows_signing
from frozen import entry, icons
from installers import windows

TOOLS = ("makensis", "openssl", "osslsigncode")
needs_tools = pytest.mark.skipif(
    sys.platform != "linux" or not all(map(shutil.which, TOOLS)), reason=f"needs Linux and {', '.join(TOOLS)}"
)
PASSWORD = "a made-up password"


@pytest.fixture(autouse=True)
def no_publisher(monkeypatch):
    for name in ("CERTIFICATE", "CERTIFICATE_PASSWORD", "SIGN_COMMAND", "TIMESTAMP_URL"):
        monkeypatch.delenv(f"WINDOWS_{name}", raising=False)


@pytest.fixture
def frozen(tmp_path):
    folder = tmp_path / "with space"
    (folder / "foretype" / "_internal").mkdir(parents=True)
    for name in ("foretype.exe", "foretype-uiaccess.exe", "_internal/module.pyd", "_internal/Library.DLL"):
        shutil.copyfile(distribution("pip").locate_file("pip/_vendor/distlib/t64.exe"), folder / "foretype" / name)
    icons.write_icons(folder / "icons")
    return folder


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    for command in (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=Test -addext extendedKeyUsage=codeSigning -keyout key -out public",
        f"pkcs12 -export -inkey key -in public -out test.pfx -passout 'pass:{PASSWORD}'",
    ):
        subprocess.run(["openssl", *shlex.split(command)], cwd=tmp_path, check=True, capture_output=True)
    monkeypatch.setenv("WINDOWS_CERTIFICATE", str(tmp_path / "test.pfx"))
    monkeypatch.setenv("WINDOWS_CERTIFICATE_PASSWORD", PASSWORD)
    return tmp_path / "public"


def script_log(frozen, *options):
    arguments = windows.nsis_arguments(frozen, frozen / "out.exe", quick=True)
    return subprocess.run(
        ["makensis", "-WX", *options, *arguments[:-1], "-V4", arguments[-1]], capture_output=True, text=True
    )


@needs_tools
def test_with_a_certificate_all_code_and_both_installers_are_signed(frozen, certificate):
    installers = windows.pack("makensis", frozen, frozen, quick=True, signed=windows_signing.is_set_up())
    assert [b"requireAdministrator" in installer.read_bytes() for installer in installers] == [False, True]
    for file in (*installers, *(frozen / "foretype").rglob("*.*")):
        result = subprocess.run(["osslsigncode", "verify", "-CAfile", certificate, "-in", file], capture_output=True)
        assert result.returncode == 0, file.name


@needs_tools
def test_without_a_certificate_there_is_one_installer(frozen):
    [installer] = windows.pack("makensis", frozen, frozen, quick=True, signed=windows_signing.is_set_up())
    assert not windows_signing.is_signed(installer)


@needs_tools
def test_only_a_signed_install_for_all_users_has_the_program_that_asks_for_ui_access(frozen, certificate):
    for options, has_it in ([], False), (["-DSIGNED"], False), (["-DSIGNED", "-DALL_USERS"], True):
        result = script_log(frozen, *options)
        assert result.returncode == 0, result.stderr
        assert ('File: "foretype-uiaccess.exe"' in result.stdout) == has_it
        assert "Plugin command" not in result.stdout
    assert "unsigned program" in script_log(frozen, "-DALL_USERS").stderr


@needs_tools
def test_a_wrong_password_stops_the_build_and_is_not_shown(frozen, certificate, monkeypatch):
    monkeypatch.setenv("WINDOWS_CERTIFICATE_PASSWORD", "mistyped")
    with pytest.raises(SystemExit, match=r"Signing \S+ failed") as stopped:
        windows_signing.sign_folder(frozen)
    assert "mistyped" not in str(stopped.value)


def test_a_publishers_own_command_must_really_sign(frozen, monkeypatch):
    monkeypatch.setenv("WINDOWS_SIGN_COMMAND", shlex.join([sys.executable, "-c", "pass"]))
    with pytest.raises(SystemExit, match="without a signature"):
        windows_signing.sign_folder(frozen)


def test_a_missing_certificate_stops_the_build_at_once(tmp_path, monkeypatch):
    monkeypatch.setenv("WINDOWS_CERTIFICATE", str(tmp_path / "absent.pfx"))
    with pytest.raises(SystemExit, match="WINDOWS_CERTIFICATE"):
        windows_signing.is_set_up()


def test_the_keyboard_is_handed_over_only_where_ui_access_is_installed_and_trusted(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError("A referral was returned from the server")

    def shell(program, arguments):
        opened.append((program.name, arguments))

    opened = []
    monkeypatch.setattr(sys, "executable", str(tmp_path / "foretype.exe"))
    monkeypatch.delenv("FORETYPE_HOME")
    assert not entry.hand_over(["keyboard"], shell)
    (tmp_path / "foretype-uiaccess.exe").touch()
    assert not entry.hand_over(["keyboard"], refuse) and not entry.hand_over(["suggest", "a"], shell)
    assert entry.hand_over(["keyboard"], shell) and opened == [("foretype-uiaccess.exe", "keyboard")]


def test_the_program_with_ui_access_runs_no_other_command(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["foretype-uiaccess.exe", "--run-module", "keyboard_app.desktop.worker"])
    assert entry.main() == 2
