for value in (0, None, 1):
    try:
        1 / value
    except ZeroDivisionError as error:
        log(str(error))
    except TypeError:
        log("type")
    else:
        log("fine")
    finally:
        log("always")
