"""Makes Foretype models from text."""
