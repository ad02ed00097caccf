"""The menu's “Research”."""
