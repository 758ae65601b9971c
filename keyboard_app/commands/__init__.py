"""The `foretype` command line."""
