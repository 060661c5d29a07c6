import os, shutil
from mlassay import an

@an.args(n=an.ints(0, 30))
def train(n):
    assert os.listdir("runs") == ["old.txt"]
    if n % 2:
        shutil.rmtree("runs")
        os.mkdir("runs")
    open(f"runs/{n}.txt", "w").close()
