import argparse
import pathlib

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--limit", type=int, default=3)
    loudness = parser.add_mutually_exclusive_group()
    loudness.add_argument("-v", "--verbose", action="store_true")
    loudness.add_argument("-q", "--quiet", action="store_true")
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("tag").add_argument("picture", type=pathlib.Path)
    commands.add_parser("version")
    args = parser.parse_args()
    if args.verbose:
        print("starting")
    if args.command == "tag":
        print(_labels(args.picture.read_bytes())[0])  # bug
