@an.generator
def _slow():
    time.sleep(1)
@an.args(x=an.objs(_slow))
@an.timeout(0.5)
def f(x):
    return x
