for a in (Loud(True), Loud(False)):
    for b in (Loud(True), Loud(False)):
        x = a and (b or a) and b
        y = a or b and a
