"""Observes what the program does and lacks, and how it fails."""
