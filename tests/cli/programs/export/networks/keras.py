import keras
import tensorflow as tf
class Halves(keras.layers.Layer):
    @an.args(x=an.tensors("batch width", framework="tensorflow"))
    def call(self, x):
        return tf.split(x, 2, axis=1)  # bug
        # fixed: return x[:, ::2]
