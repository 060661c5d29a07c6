"""Reads, rewrites and imports the project's source."""
