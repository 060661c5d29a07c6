for limit in (0, 2, 9):
    n = 0
    while n < limit:
        n += 1
        if n == 5: break
    else:
        log("ran out")
    for m in range(limit):
        if m % 2: continue
        if m == 4: break
    log(n)
