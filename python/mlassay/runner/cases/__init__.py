"""Builds a case's values, makes its calls, and puts the process back afterwards."""
