@an.args(n=an.ints(0, 3))
async def f(n):
    await asyncio.sleep(0)
    return 1 / n  # bug
class Client:
    @an.args(n=an.ints(1, 3))
    @an.ensure(lambda result, n: result == [n])
    async def fetch(self, n):
        return await asyncio.gather(asyncio.sleep(0, n))
