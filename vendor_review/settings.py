"""Versions, defaults and places that every room may need."""

CODE_VERSION = "0.1.0"
