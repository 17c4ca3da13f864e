"""What a run leaves behind: its record, the claims that it bears out, and its words."""
