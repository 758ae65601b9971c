"""What belongs to one person: the profile folder, settings and drafts, and their export and import."""
