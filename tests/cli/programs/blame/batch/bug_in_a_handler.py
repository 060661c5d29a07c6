def settings():
    try:
        return open("absent.json").read()
    except FileNotFoundError:
        return {"rate": 1}["rates"]  # bug
