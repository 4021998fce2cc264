"""What `start_lesson` does to a kernel: short errors, guarded cells, and remembering."""
