import time

def main():
    kept = b'x' * 200_000_000
    time.sleep(0.5)
