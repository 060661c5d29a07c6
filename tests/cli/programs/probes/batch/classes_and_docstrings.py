class Base:
    "base"
    if log("body") is None:
        "not a docstring"
        __hidden = 1
    def f(self, x=0 or 2):
        "method"
        return self.__hidden if x else None
log(Base.__doc__, Base.f.__doc__, Base().f(), sorted(vars(Base)), sorted(vars(Base.f)))
