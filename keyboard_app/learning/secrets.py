"""The rules for secrets live in `language`, where the builder shares them."""

from keyboard_app.language.secrets import secret_spans

__all__ = ["secret_spans"]
