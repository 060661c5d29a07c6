import glob, os, pathlib, shutil

HERE = pathlib.Path(__file__).resolve().parent

def clear():
    shutil.rmtree("data/cats")
    assert os.listdir("data") == ["weights.bin"]
    os.mkdir("data/cats")

def clear_the_parent():
    shutil.rmtree("data")
    assert not os.path.exists("data")

def clear_a_cache_at_home():
    shutil.rmtree(os.path.expanduser("~/.cache/models"))

def clear_one_by_one():
    for name in os.listdir("data/cats"):
        os.remove("data/cats/" + name)
    os.rmdir("data/cats")

def add():
    with open("data/cats/7.txt", "a") as file:
        file.write(" and new")
    os.mkdir("data/cats/thumbnails")
    assert open("data/cats/7.txt").read() == "old and new" and len(os.listdir("data/cats")) == 2002

def count():
    assert sum(len(files) for _, _, files in os.walk("data")) == 2002
    assert len(list(pathlib.Path("data").rglob("*.txt"))) == len(glob.glob("data/**/*.txt", recursive=True)) == 2001

def locate():
    assert not os.path.islink("data/cats") and not os.path.islink("data/weights.bin")
    assert os.path.realpath("data/weights.bin") == str(HERE / "data/weights.bin")

def a_real_link_stays_one():
    assert os.path.islink("shortcut")
