import multiprocessing, subprocess

def main():
    subprocess.check_call("echo made > out.txt", shell=True)
    assert open("out.txt").read() == "made\n"
    with multiprocessing.Pool(2) as pool:
        assert pool.map(abs, [-1, -2]) == [1, 2]
