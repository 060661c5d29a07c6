@an.deadline(datetime.timedelta(milliseconds=500))
def stuck():
    time.sleep(600)  # hang
@an.deadline(None)
def unlimited():
    return 1
