"""The writing window, and the pad that it shares with the compose box."""
