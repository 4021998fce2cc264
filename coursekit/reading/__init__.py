"""Reads a learner's code without running it: its source, what it uses, and its gaps."""
