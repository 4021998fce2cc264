"""The parts of check_game, and of the judge that compares a game with a right one."""
