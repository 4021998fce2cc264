"""The kinds of exercise. A judge takes an answer and returns a Report."""
