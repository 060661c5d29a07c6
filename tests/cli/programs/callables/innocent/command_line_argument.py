import sys
def main():
    return sys.argv[1]
