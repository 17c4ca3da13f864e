"""Citing runs, comparing them, and verifying what an essay says of them."""
