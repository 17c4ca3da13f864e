"""From what a user names to finished runs: resolving it, making it, and making it on many seeds."""
