for n in range(3):
    if n == 0: log("zero")
    elif n == 1: log("one")
    else: log("many")
    log("odd" if n % 2 else 0)
