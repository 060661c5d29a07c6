import enum, math, os, struct, time
import numpy as np
from mlassay import an

class Seen(Exception):
    pass
