"""Measures mlassay against its goals, beside its peers. `./dev bench` runs it."""
