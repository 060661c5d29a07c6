class Noisy(keras.layers.Layer):
    @an.args(x=an.tensors("batch 4"))
    def call(self, x, training=False):
        if training:
            return tf.reshape(x, (-1, 8))  # bug
        return x
