"""Finds the slip in an answer that has failed. A cause is named once mending it makes it pass."""
