"""Things to click, made with ipywidgets."""
