for value in (1, [2, 3], "x"):
    match value:
        case 1: log("one")
        case [a, b] if a and b: log(a, b)
        case _: log("other")
