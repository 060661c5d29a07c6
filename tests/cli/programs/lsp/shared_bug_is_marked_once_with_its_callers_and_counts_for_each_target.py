from helper import _halve

def a():
    _halve(0)

def b():
    _halve(0)
