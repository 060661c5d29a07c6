def f():
    return {}["```\x1b[31m [a](command:b) <b>"]

def g():
    import os; os.environ["[a](command:b)"]
