@contextlib.contextmanager
@an.args(n=an.ints(0, 3))
def scope(n):
    yield 1 / n  # bug
@contextlib.asynccontextmanager
@an.args(n=an.ints(0, 3))
async def connection(n):
    yield 1 / n  # bug
