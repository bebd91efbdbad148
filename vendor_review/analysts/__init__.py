"""Analysts propose findings. They never decide on them."""
