"""The simulated world. It turns a policy and steps into frames, with no I/O and no wall clock."""
