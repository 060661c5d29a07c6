import asyncio
import contextlib


async def _fail():
    return 1 / 0


async def never_awaited():
    async def save():
        return [][0]  # bug

    asyncio.ensure_future(save())  # noqa: RUF006
    await asyncio.sleep(0.01)


async def waited_for_and_never_read():
    async def save():
        return {}[task]  # bug

    task = asyncio.ensure_future(save())
    await asyncio.wait([task])


async def callback():
    asyncio.get_event_loop().call_soon(lambda: ()[0])  # bug
    await asyncio.sleep(0.01)


async def gathers_exceptions():
    return await asyncio.gather(_fail(), return_exceptions=True)


async def stops_at_the_first_failure():
    with contextlib.suppress(ZeroDivisionError):
        for task in [asyncio.ensure_future(_fail()) for _ in range(2)]:
            await task


async def hands_the_task_to_its_caller():
    task = asyncio.ensure_future(_fail())
    await asyncio.sleep(0.01)
    return task
