"""A page's live figures and the curves of its cited numbers: their data, their scripts and their style."""
