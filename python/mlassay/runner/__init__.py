"""The part of mlassay that runs in the user's interpreter.

It must work on Python 3.6 to 3.14 with the standard library alone, because nothing is installed there.
It observes and obeys: the engine makes every decision.
"""
