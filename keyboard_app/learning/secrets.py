"""The rules for secrets, as learning uses them. They live in `language`, where the builder shares them."""

from keyboard_app.language.secret_pieces import HIDDEN, looks_secret
from keyboard_app.language.secrets import mentions_secret, secret_spans

__all__ = ["HIDDEN", "looks_secret", "mentions_secret", "secret_spans"]
