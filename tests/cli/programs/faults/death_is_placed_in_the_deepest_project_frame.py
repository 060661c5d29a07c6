import native
from mlassay import an

@an.args(n=an.ints(0, 3))
def step(n):
    print("about to read", flush=True)
    return native.read(0) if n == 2 else b""
