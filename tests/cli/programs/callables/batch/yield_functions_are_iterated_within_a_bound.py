@an.args(n=an.ints(0, 3))
def late(n):
    yield from range(5)
    yield 1 / n  # bug
def endless():
    while True:
        yield 1
@an.args(n=an.ints(0, 3))
async def stream(n):
    yield 1
    await asyncio.sleep(0)
    yield 1 / n  # bug
async def endless_stream():
    while True:
        yield 1
