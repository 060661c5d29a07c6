import sqlite3


def _database():
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE photos (path)")
    return database


def made_elsewhere():
    owners = _database().execute("SELECT name FROM owners WHERE name = ?", ("Ada",)).fetchall()
    return owners, _labels(b"")[0]  # bug


def misspelt_table():
    return _labels(b""), _database().execute("SELECT path FROM phtoos")  # bug
    # fixed: return _labels(b""), _database().execute("SELECT path FROM photos")


def wrong_syntax():
    return _labels(b""), _database().execute("SELECT name FORM owners")  # bug
    # fixed: return _labels(b""), _database().execute("SELECT name FROM owners")
