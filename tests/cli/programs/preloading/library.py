import os
import sys

# A fork keeps the module, so each process that really imports it leaves a line.
with open(os.path.join(os.environ["MPLCONFIGDIR"] + "-" + __name__), "a") as log:
    log.write(f"{os.getpid()}\n")
sys.imported_by_tests = [*getattr(sys, "imported_by_tests", []), __name__]
