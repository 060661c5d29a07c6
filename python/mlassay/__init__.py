"""mlassay finds bugs in machine-learning programs. Annotate code with `from mlassay import an`."""
