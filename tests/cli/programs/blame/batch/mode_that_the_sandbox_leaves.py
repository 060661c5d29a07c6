def launcher():  # blocked
    open("start.sh", "w").close()
    os.chmod("start.sh", 0o755)
    runnable = [name for name in ["start.sh"] if os.access(name, os.X_OK)]
    return runnable[0]


def slip_after_a_change_of_mode():
    open("log.txt", "w").close()
    os.chmod("log.txt", 0o600)
    return "epoch " + 1  # bug
