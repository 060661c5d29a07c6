"""Hypothesis tests, derived from annotations as a careful user would write them. It runs as a process of its own."""
