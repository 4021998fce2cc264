"""Checking answers, and saying what is wrong with them."""
