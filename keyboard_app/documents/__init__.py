"""Files to text. Shared by the app and the builder."""
