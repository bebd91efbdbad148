"""Clauses, and readers of durations, prices and places."""
