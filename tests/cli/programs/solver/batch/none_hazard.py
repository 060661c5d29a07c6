@an.args(line=an.texts(0, 30))
def run(line):
    if line.startswith("loss=0"):
        return re.match(r"loss=0(\d|$)", line).group(1)  # bug
