"""The Mesa model. Read society.py, and then citizen.py."""
