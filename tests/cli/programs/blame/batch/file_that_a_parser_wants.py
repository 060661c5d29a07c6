import configparser


def host():  # blocked
    settings = configparser.ConfigParser()
    if os.path.exists("app.ini"):
        settings.read("app.ini")
    return settings.get("db", "host")
