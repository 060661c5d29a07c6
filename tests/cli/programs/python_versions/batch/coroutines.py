import asyncio
async def f():
    await asyncio.sleep(0)
    return [][0]  # bug
async def stream():
    yield 1
    yield [][0]  # bug
