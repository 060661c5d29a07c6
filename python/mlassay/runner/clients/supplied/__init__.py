"""Client packages in pure Python, for a program whose own is missing or has dropped what the program uses."""
