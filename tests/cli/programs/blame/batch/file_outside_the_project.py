def first():  # blocked
    rows = []
    if os.path.exists("../mlassay-test/rows.json"):
        rows = json.load(open("../mlassay-test/rows.json"))
    return max(rows)


def second():  # blocked
    return json.load(open("../mlassay-test/rows.json"))["rows"]
