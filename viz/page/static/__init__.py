"""The scripts and styles that go into such a page."""
