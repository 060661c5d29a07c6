import sys

sys.path.append('lib')
import helper


def run():
    return helper.X
