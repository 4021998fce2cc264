"""Running a learner's code under watch. Every interpreter hook is in this folder."""
