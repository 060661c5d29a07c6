class Unit(keras.layers.Layer):
    @an.args(x=an.tensors("batch 4"))
    def call(self, x):
        length = keras.ops.sum(keras.ops.abs(x), axis=-1, keepdims=True)
        return x / length  # nonfinite
