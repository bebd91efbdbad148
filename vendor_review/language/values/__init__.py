"""Typed readers: each finds one kind of value in plain text and says which span it was read from."""
