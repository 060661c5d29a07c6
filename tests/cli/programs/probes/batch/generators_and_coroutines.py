import asyncio
def echo():
    got = (yield 1) or (yield 2)
    yield got if got else (yield 3)
log(list(echo()))
async def numbers():
    yield 1
async def main():
    async for n in numbers():
        log(n and await asyncio.sleep(0, "slept"))
    return [n async for n in numbers()]
log(asyncio.run(main()))
