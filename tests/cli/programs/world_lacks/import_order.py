import importlib

importlib.import_module("ftplib")  # as a library would

import ftplib


def upload():
    server = ftplib.FTP()
    server.login()  # the real one has no connection to send this on
    return _labels(b"")[0]  # bug
