@an.args(side=an.ints(1, 8))
def build(side):
    x = keras.Input((side, side, 1))
    return keras.layers.Conv2D(2, 3)(x)  # bug
