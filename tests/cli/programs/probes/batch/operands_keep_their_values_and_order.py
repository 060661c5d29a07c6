for a in (0, "", None, 3):
    log(a or log("second") or [], a and log("second") and 1, not (a and a or a))
