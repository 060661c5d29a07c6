"""Writes and runs exported tests."""
