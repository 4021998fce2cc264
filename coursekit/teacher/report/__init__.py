"""Reads the work that a class hands in, and reports on it."""
