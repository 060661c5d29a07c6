def launcher():  # blocked
    open("start.sh", "w").close()
    os.chmod("start.sh", 0o755)
    return [name for name in ["start.sh"] if os.access(name, os.X_OK)][0]
