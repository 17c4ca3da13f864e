"""The Cite page."""
