"""Everything round the games and solvers: pictures, the tutor, and the tools of a teacher."""

import gamelib  # noqa: F401 (its solvers import the guard, so it must load first)
