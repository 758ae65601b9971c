"""Describes a corpus in figures and charts."""
