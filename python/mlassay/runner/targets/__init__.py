"""Finds what a target names, and what its annotations say."""
