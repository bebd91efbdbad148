"""The typed state, its transitions and its invariants."""
