"""From the sources' files to cleaned tokens."""
