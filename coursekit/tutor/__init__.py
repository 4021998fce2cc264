"""Checks an answer, says why it is wrong, gives help, and keeps count."""
