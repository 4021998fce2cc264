"""The games that come with the course, one to a file."""
