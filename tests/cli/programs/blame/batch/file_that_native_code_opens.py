import ctypes
import sqlite3


def tables():  # blocked
    return sqlite3.connect("stores/absent/items.db").execute("select 1")


def typo_in_a_query():
    return sqlite3.connect("items.db").execute("selct 1")  # bug


def kernel():  # blocked
    return ctypes.CDLL("./kernels/fast.so")
