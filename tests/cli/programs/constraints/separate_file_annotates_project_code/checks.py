import layers
from layers import Net
from mlassay import an

an.args(size=an.ints(0, 4))(layers.pool)
an.args(depth=an.ints(1, 3))(Net.__init__)
an.args(x=an.floats(0, 1))(Net.forward)
for function in (layers.stride, layers.pad):
    an.args(size=an.ints(0, 4))(function)
