import configparser

settings = configparser.ConfigParser()
settings.read("settings.ini")

def tag():
    limit = settings.getint("camera", "limit")
    return _labels(open(settings["camera"]["picture"], "rb").read())[0], limit  # bug
