sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
def greet():
    print("é")
