import asyncio

def _tag():
    return _labels(open("frame.jpg", "rb").read())[0]  # bug

async def _watch():
    while True:
        print(await asyncio.get_event_loop().run_in_executor(None, _tag))
        await asyncio.sleep(60)

if __name__ == "__main__":
    asyncio.new_event_loop().run_until_complete(_watch())
