import absent_package

def one():
    pass

def two():
    pass
