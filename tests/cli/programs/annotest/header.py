import datetime, functools, math, time
from annotest import an_language as an

class Seen(Exception):
    pass
