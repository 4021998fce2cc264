"""The class tournament. docs/tournament.md says how the parts fit together."""
