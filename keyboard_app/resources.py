"""Find the files that ship with Foretype."""

from pathlib import Path


def asset(name: str) -> Path:
    """A wheel holds `assets/` inside the package; a checkout holds it beside the package."""
    package = Path(__file__).parent
    inside = package / "assets"
    return (inside if inside.is_dir() else package.parent / "assets") / name


def shipped_model(language: str = "en") -> Path:
    return asset(f"models/{language}.msgpack")
