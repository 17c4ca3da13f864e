"""Pages that make their runs in the reader's browser: a published essay, and one exported run."""
