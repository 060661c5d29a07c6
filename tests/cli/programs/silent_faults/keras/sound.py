class Block(keras.layers.Layer):
    @an.args(units=an.ints(1, 4))
    def __init__(self, units):
        super().__init__()
        self.dense = keras.layers.Dense(units)
        self.norm = keras.layers.BatchNormalization()

    @an.args(x=an.tensors("batch width"))
    def call(self, x, training=False):
        return self.norm(self.dense(x), training=training)
