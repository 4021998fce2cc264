"""Judging a search: run it, shrink the tree that it fails on, diagnose, and reply."""
