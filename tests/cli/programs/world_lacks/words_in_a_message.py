import datetime

NOTICE = "No such file, no display"


def since():
    return _labels(b""), datetime.datetime.strptime(NOTICE, "%Y")  # bug
    # fixed: return _labels(b""), datetime.datetime.strptime("2020", "%Y")
