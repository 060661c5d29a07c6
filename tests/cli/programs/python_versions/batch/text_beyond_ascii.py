def größe():
    print("größe")
    return {}["größe"]  # bug
