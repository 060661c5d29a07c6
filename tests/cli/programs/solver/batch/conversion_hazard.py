@an.args(name=an.texts(0, 20))
def run(name):
    if re.fullmatch(r"step[0-9.]+", name):
        return int(name[4:])  # bug
