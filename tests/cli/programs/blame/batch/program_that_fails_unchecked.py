import subprocess


def authors():  # blocked
    listing = subprocess.run([sys.executable, "-c", "exit(128)"], stdout=subprocess.PIPE).stdout.decode()
    count, name = listing.split("\t")
    return int(count), name


def misreads_a_program_that_works():
    listing = subprocess.run([sys.executable, "-c", "print(3)"], stdout=subprocess.PIPE).stdout.decode()
    count, name = listing.split("\t")  # bug
    return int(count), name


def slip_after_a_failed_program():
    os.system("exit 3")
    return statuss  # bug


def bug_after_a_failure_that_is_handled():
    try:
        commits = subprocess.check_output([sys.executable, "-c", "exit(128)"]).split()
    except subprocess.CalledProcessError:
        commits = []
    return commits[0]  # bug
