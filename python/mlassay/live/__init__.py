"""Sends requests to the real services, with the user's own client and credentials. It runs on Python 3.6 and later."""
