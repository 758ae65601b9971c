"""Text, words and the model file. Shared by the app and the builder."""
