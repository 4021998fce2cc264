"""Ways to choose a move, one idea to a file."""
