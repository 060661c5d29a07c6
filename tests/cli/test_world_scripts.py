"""Scripts and device loops run unedited, with made-up arguments, files, lines, devices and threads."""

from pathlib import Path

import pytest
from twins import Twins, quick_python

STARTS = {
    "argv": """
        import sys

        if __name__ == "__main__":
            if len(sys.argv) != 3:
                sys.exit("usage: tag.py PICTURE COUNT")
            script, path, count = sys.argv
            with open(path, "rb") as file:
                print(_labels(file.read())[0] * int(count))  # bug
    """,
    "argv_with_getopt": """
        import getopt
        import sys

        if __name__ == "__main__":
            options, paths = getopt.getopt(sys.argv[1:], "v")
            for path in paths:
                print(_labels(open(path, "rb").read())[0])  # bug
    """,
    "argparse_commands": """
        import argparse
        import pathlib

        if __name__ == "__main__":
            parser = argparse.ArgumentParser()
            parser.add_argument("--limit", type=int, default=3)
            loudness = parser.add_mutually_exclusive_group()
            loudness.add_argument("-v", "--verbose", action="store_true")
            loudness.add_argument("-q", "--quiet", action="store_true")
            commands = parser.add_subparsers(dest="command")
            commands.add_parser("tag").add_argument("picture", type=pathlib.Path)
            commands.add_parser("version")
            args = parser.parse_args()
            if args.verbose:
                print("starting")
            if args.command == "tag":
                print(_labels(args.picture.read_bytes())[0])  # bug
    """,
    "global_from_main": """
        def tag():
            return _labels(open(PICTURE, "rb").read())[0]  # bug

        if __name__ == "__main__":
            PICTURE = "a.jpg"
            tag()
    """,
    "menu": """
        def menu():
            while True:
                choice = input("1: tag, 2: help, q: quit ").strip()
                if choice == "1":
                    with open(input("Which file? "), "rb") as file:
                        print(_labels(file.read())[0])  # bug
                elif choice == "2":
                    print("Tags a picture.")
                elif choice == "q":
                    break
    """,
    "variables": """
        import os

        PORT = int(os.environ["PORT"])
        FOLDER = os.getenv("PHOTO_FOLDER")

        def tag():
            with open(os.path.join(FOLDER, "latest.jpg"), "rb") as file:
                return _labels(file.read())[0], PORT + 1  # bug
    """,
}

FILES = {
    "absolute_paths": """
        import os
        import shutil

        with open("/home/pi/mlassay-photos/door.jpg", "rb") as file:
            name = _labels(file.read())[0]  # bug
        os.makedirs("/srv/mlassay-sorted/today", exist_ok=True)
        shutil.copy("/home/pi/mlassay-photos/door.jpg", "/srv/mlassay-sorted/today")
        shutil.move("/home/pi/mlassay-photos/door.jpg", "/srv/mlassay-done/door.jpg")
        with open("/var/log/mlassay-door/names.txt", "a") as log:
            log.write(name)
        shutil.rmtree("/srv/mlassay-sorted")
    """,
    "windows_folder": """
        import os

        FOLDER = "C:\\\\Users\\\\ada\\\\Pictures"
        for name in os.listdir(FOLDER):
            with open(FOLDER + "\\\\" + name, "rb") as file:
                print(_labels(file.read())[0])  # bug
    """,
    "absolute_glob": """
        import glob

        paths = sorted(glob.glob("/data/mlassay-scans/*.png"))
        print(_labels(open(paths[0], "rb").read())[0])  # bug
    """,
    "walked_folder": """
        import os

        for folder, _, names in os.walk("/data/mlassay-albums"):
            for name in names:
                with open(os.path.join(folder, name), "rb") as file:
                    print(_labels(file.read())[0])  # bug
    """,
    "pathlib_folder": """
        from pathlib import Path

        def tag_all():
            for path in (Path.home() / "Pictures").rglob("*.jpg"):
                name = _labels(path.read_bytes())[0]  # bug
                Path("out/names").joinpath(path.stem + ".txt").write_text(name)
    """,
    "missing_data_files": """
        import csv
        import json
        import pickle

        def tag():
            settings = json.load(open("settings.json"))
            with open("prices.csv") as file:
                prices = {row[0]: float(row[1]) for row in csv.reader(file)}
            with open("model.pkl", "rb") as file:
                model = pickle.load(file)
            name = _labels(open(settings["picture"], "rb").read())[0]  # bug
            return model.predict([prices.get(name, 0)])
    """,
    "ini_file": """
        import configparser

        settings = configparser.ConfigParser()
        settings.read("settings.ini")

        def tag():
            limit = settings.getint("camera", "limit")
            return _labels(open(settings["camera"]["picture"], "rb").read())[0], limit  # bug
    """,
}

LOOPS = {
    "bare_except": """
        import time

        while True:
            try:
                print(len(_labels(open("frame.jpg", "rb").read())))
                time.sleep(3600)
            except:
                continue
    """,
    "counting_for_ever": """
        import itertools

        def watch():
            for number in itertools.count():  # endless
                print(_labels(open("frame%d.jpg" % number, "rb").read())[0])  # bug
    """,
    "until_a_time": """
        import datetime
        import time

        def watch():
            end = datetime.datetime.now() + datetime.timedelta(hours=1)
            while datetime.datetime.now() < end:
                time.sleep(1200)
            print(_labels(open("frame.jpg", "rb").read())[0])  # bug
    """,
    "worker_threads": """
        import queue
        import threading

        def main():
            jobs = queue.Queue()

            def work():
                while True:
                    print(_labels(open(jobs.get(), "rb").read())[0])  # bug
                    jobs.task_done()

            threading.Thread(target=work, daemon=True).start()
            jobs.put("a.jpg")
            jobs.join()
    """,
    "worker_started_early": """
        import queue
        import threading
        import time

        def main():
            jobs, names = queue.Queue(), []

            def work():
                while True:
                    names.append(_labels(open(jobs.get(), "rb").read()))
                    jobs.task_done()

            threading.Thread(target=work, daemon=True).start()
            time.sleep(1)
            jobs.put("a.jpg")
            jobs.join()
            return names[0]
    """,
    "thread_with_flag": """
        import threading
        import time

        class Watcher(threading.Thread):
            def __init__(self):
                super().__init__()
                self.stopping = threading.Event()

            def run(self):
                while True:
                    print(_labels(open("frame.jpg", "rb").read())[0])  # bug
                    self.stopping.wait(5)

        if __name__ == "__main__":
            watcher = Watcher()
            watcher.start()
            time.sleep(60)
            watcher.stopping.set()
            watcher.join()
    """,
    "pools": """
        from concurrent.futures import ThreadPoolExecutor, as_completed
        from multiprocessing import Pool

        def _tag(path):
            return _labels(open(path, "rb").read())[0]  # bug

        if __name__ == "__main__":
            with Pool(4) as pool:
                print(pool.map(_tag, ["a.jpg"]))
            with ThreadPoolExecutor() as threads:
                for future in as_completed([threads.submit(_tag, "b.jpg")]):
                    print(future.result())
    """,
    "async_loop": """
        import asyncio

        def _tag():
            return _labels(open("frame.jpg", "rb").read())[0]  # bug

        async def _watch():
            while True:
                print(await asyncio.get_event_loop().run_in_executor(None, _tag))
                await asyncio.sleep(60)

        if __name__ == "__main__":
            asyncio.new_event_loop().run_until_complete(_watch())
    """,
    "scheduler": """
        import time

        import schedule

        def _job():
            print(_labels(open("frame.jpg", "rb").read())[0])  # bug

        schedule.every(10).minutes.do(_job)
        while True:
            schedule.run_pending()
            time.sleep(1)
    """,
    "button": """
        import io
        from signal import pause

        from gpiozero import Button
        from picamera import PiCamera

        def _snap():
            stream = io.BytesIO()
            PiCamera().capture(stream, format="jpeg")
            print(_labels(stream.getvalue())[0])  # bug

        button = Button(2)
        button.when_pressed = _snap
        pause()
    """,
}

PROGRAMS = {**STARTS, **FILES, **LOOPS}


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    return Twins(tmp_path_factory, PROGRAMS, python=quick_python())


@pytest.mark.parametrize("name", PROGRAMS)
def test_script(twins, name):
    twins.check(name)


def test_absolute_paths_are_left_alone(twins):
    assert twins.run.target("absolute_paths_fixed.py::<module>")["calls"]
    assert [
        path for folder in ("/home/pi", "/srv", "/var/log", "/data") for path in Path(folder).glob("mlassay-*")
    ] == []


def test_project_gets_no_output_file(twins):
    assert twins.run.target("pathlib_folder_fixed.py::tag_all")["calls"]
    assert [path.name for path in twins.project.path.iterdir() if path.suffix != ".py"] == [".mlassay"]
