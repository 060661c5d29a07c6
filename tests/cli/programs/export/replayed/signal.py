import os, signal
@an.args(n=an.ints(0, 1))
def abort(n):
    os.kill(os.getpid(), signal.SIGSEGV * n)  # bug
    # fixed: return n
