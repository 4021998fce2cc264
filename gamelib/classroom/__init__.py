"""What a teacher runs: the command line, the lessons, worksheets and the class report."""
