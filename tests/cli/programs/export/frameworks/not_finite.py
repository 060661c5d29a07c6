import numpy as np
@an.args(p=an.np_arrays("float32", "n", min=0, max=1))
def logs(p):
    return np.log(p)  # bug
    # fixed: return np.log1p(p)
