"""Rewrites the pages that quote runs. It needs a checkout, and is not in the wheel."""
