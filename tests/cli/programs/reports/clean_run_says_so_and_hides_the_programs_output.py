import sys
print('noise')

def main():
    print('noise', file=sys.stderr)
