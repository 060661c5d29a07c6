import subprocess
def convert():
    subprocess.run(["example-absent-program"], check=True)
