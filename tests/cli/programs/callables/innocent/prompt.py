def ask():
    return input("Epochs? ")
