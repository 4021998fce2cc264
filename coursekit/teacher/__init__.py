"""The class report, the tournament, worksheets and slides."""
