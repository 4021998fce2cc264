"""Everything round the games and solvers: pictures, the tutor, and the tools of a teacher."""

PART_OF_THE_COURSE = True  # so that gamelib.origin does not take this code for a learner's
