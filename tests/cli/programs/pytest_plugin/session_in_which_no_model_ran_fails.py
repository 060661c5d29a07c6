def version():
    return 1
def name():
    return 1
