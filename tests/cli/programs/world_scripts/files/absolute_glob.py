import glob

paths = sorted(glob.glob("/data/mlassay-scans/*.png"))
print(_labels(open(paths[0], "rb").read())[0])  # bug
