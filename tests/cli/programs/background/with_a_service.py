import asyncio
import multiprocessing
import threading

from google.cloud import vision


def _labels():
    return vision.ImageAnnotatorClient().label_detection(image=vision.Image(content=b"")).label_annotations


def in_a_thread():
    threading.Thread(target=lambda: _labels()[0]).start()  # bug


async def in_a_task():
    async def tag():
        return _labels()[0]  # bug

    asyncio.ensure_future(tag())  # noqa: RUF006
    await asyncio.sleep(1)


def checks_an_exit_code():
    process = multiprocessing.Process(target=_labels)
    process.start()
    process.join()
    return process.exitcode
