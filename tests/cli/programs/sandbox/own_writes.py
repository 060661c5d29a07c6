import os, pathlib, shutil, tempfile
from mlassay import an

HERE = pathlib.Path(__file__).resolve().parent

@an.args(n=an.ints(0, 7))
def step(n):
    assert sorted(os.listdir("data")) == ["doomed.txt", "inner", "large.bin", "other.bin", "small.txt"]
    assert open("data/small.txt").read() == "old"
    assert os.path.getsize("data/large.bin") == os.path.getsize("data/other.bin") == 800000
    assert os.listdir("data/inner") == ["deep.txt"]

    with open("data/small.txt", "w") as file:
        file.write("new")
    with open("data/large.bin", "ab") as file:
        file.write(b"more")
    (HERE / "data/other.bin").write_bytes(b"short")
    os.rename("data/doomed.txt", "data/renamed.txt")
    shutil.rmtree("data/inner")
    os.makedirs("runs/first")
    shutil.copy2("data/small.txt", "runs/first/log.txt")
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy("app.py", folder)

    assert (HERE / "runs/first/log.txt").read_text() == "new"
    assert open("data/large.bin", "rb").read()[-12:] == b"weights more"
    assert open("data/other.bin", "rb").read() == b"short"
    assert sorted(os.listdir("data")) == ["large.bin", "other.bin", "renamed.txt", "small.txt"]
