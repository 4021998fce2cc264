"""What a learner sees and touches: pictures, recordings of a search, and widgets."""
