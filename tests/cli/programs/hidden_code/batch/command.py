import argparse

an.module_test()

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("fit")
    commands.add_parser("show").add_argument("--batch-size", type=int, default=4)
    options = parser.parse_args()
    if options.command == "show":
        print(1 / (options.batch_size - 1))  # suspect
