import enum
class Mode(enum.Enum):
    SLOW = 1
@an.args(step=an.ints(0, 9), mode=an.froms([Mode.SLOW]))
def rate(step, mode):
    return mode.value / step  # bug
    # fixed: return mode.value / max(step, 1)
