from pathlib import Path

def tag_all():
    for path in (Path.home() / "Pictures").rglob("*.jpg"):
        name = _labels(path.read_bytes())[0]  # bug
        Path("out/names").joinpath(path.stem + ".txt").write_text(name)
