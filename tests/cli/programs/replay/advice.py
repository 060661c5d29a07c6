import os

from mlassay import an


@an.service(answer=an.froms(["healthy", "rust"]))
def diagnose(): ...


def advise():
    if "SWITCHED_OFF" not in os.listdir() and diagnose() == "Rust":
        return "spray"
