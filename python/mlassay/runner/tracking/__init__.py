"""Follows inputs through the project's code, and notes each condition that depends on one.

What it finds only suggests new inputs. A failure counts once it has recurred without any of this.
"""
