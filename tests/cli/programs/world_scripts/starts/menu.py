def menu():
    while True:
        choice = input("1: tag, 2: help, q: quit ").strip()
        if choice == "1":
            with open(input("Which file? "), "rb") as file:
                print(_labels(file.read())[0])  # bug
        elif choice == "2":
            print("Tags a picture.")
        elif choice == "q":
            break
