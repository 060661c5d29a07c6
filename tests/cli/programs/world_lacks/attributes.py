import numpy
import yaml


def misspelt():
    return _labels(b""), yaml.safe_laod("a: 1")  # bug
    # fixed: return _labels(b""), yaml.safe_load("a: 1")


def of_another_version():
    return numpy.string_("a"), numpy.Inf, numpy.mat([1]), _labels(b"")[0]  # bug
