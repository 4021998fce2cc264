"""Games in progress, and matches between bots."""
