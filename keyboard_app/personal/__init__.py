"""What belongs to one person: the profile folder, settings and drafts."""
