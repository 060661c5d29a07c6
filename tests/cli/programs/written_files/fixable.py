from mlassay import an


@an.service(answer=an.froms(["healthy", "rust"]))
def diagnose(): ...


def advise():
    if diagnose() == "Rust":
        return "spray"
