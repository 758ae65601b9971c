"""The `foretype-model` command line."""
