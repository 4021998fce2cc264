"""Gets the lessons to learners: as their own copies, in JupyterLab, or as a web site."""
