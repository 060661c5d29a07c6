log([n for n in range(4) if n % 2], {n or 9 for n in range(2)}, {n: n and 1 for n in range(2)})
lazy = (log(n) for n in range(2))
log("before", list(lazy), [last := n for n in range(3)], last)
