"""The boundary round a learner's code: whose code it is, and stopping it when it runs away."""
