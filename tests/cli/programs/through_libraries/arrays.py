import numpy

from mlassay import an


@an.args(gain=an.floats(0, 1000))
def through_numpy(gain):
    level = numpy.sqrt(numpy.array([gain, 4.0])).sum()
    if 25.1 < level < 25.15:
        raise RuntimeError("resonance")  # bug
