def f(x):
    if x:
        y = 1
    return sorted(locals())
log(f(0), f(1), sorted(name for name in globals() if name != "__builtins__"))
