"""Sees how the project itself builds and calls its code."""
