for a in (Loud(True), Loud(False)):
    for b in (Loud(True), Loud(False)):
        if a and b: log("both")
        if not (a or b): log("neither")
        if (a if b else b): log("chosen")
        x = a and b
        y = a if b else b
        z = [a for _ in range(2)]
