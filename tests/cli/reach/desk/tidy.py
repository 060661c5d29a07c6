def signature():
    return "Yours"
