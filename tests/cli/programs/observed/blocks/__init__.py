from .attention import *
