def settings():  # blocked
    return json.load(sys.stdin)
