import datetime
import os
import textwrap
import urllib

def caption():
    return textwrap.shortern(str(_labels(b"")), 40)  # bug
    # fixed: return textwrap.shorten(str(_labels(b"")), 40)

def stamp():
    return _labels(b""), datetime.now()  # bug
    # fixed: return _labels(b""), datetime.datetime.now()

def folder():
    return _labels(b""), os.getcdw()  # bug
    # fixed: return _labels(b""), os.getcwd()

def on_another_machine():
    os.startfile(urllib.robotparser.RobotFileParser(_labels(b"")))
