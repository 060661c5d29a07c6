import os
from mlassay import an

os.mkdir("logs")

@an.args(n=an.ints(0, 5))
def step(n):
    open("logs/run.txt", "x").close()
