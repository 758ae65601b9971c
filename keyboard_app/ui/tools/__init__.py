"""`foretype doctor` and `foretype explore`."""
