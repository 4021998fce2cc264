"""Every exercise in the course, by lesson and in order."""

from gamelib.exercises.bank import beyond, games, trees

LESSONS = [*games.LESSONS, *trees.LESSONS, *beyond.LESSONS]
EXERCISES = {name: judge for lesson in LESSONS for name, judge in lesson.items()}
