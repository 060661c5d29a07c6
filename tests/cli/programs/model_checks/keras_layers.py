import keras
import tensorflow as tf


class Noisy(keras.layers.Layer):
    def call(self, x):
        return tf.nn.dropout(x, 0.5)  # random-in-eval


class Careful(keras.layers.Layer):
    def __init__(self, **options):
        super().__init__(**options)
        self.dropout = keras.layers.Dropout(0.5)

    def call(self, x, training=None):
        return self.dropout(x, training=training)


class Shares(keras.layers.Layer):
    def call(self, x):  # batch-leak
        batch, width = x.shape
        return tf.nn.softmax(x, axis=0)


class Scale(keras.layers.Layer):
    def __init__(self, factor, **options):
        super().__init__(**options)
        self.factor = factor

    def call(self, x):
        return x * self.factor

    def get_config(self):  # reload-mismatch
        return {"scale": self.factor}


class Halved(keras.layers.Layer):
    def call(self, x):
        return x[..., ::2]

    def compute_output_shape(self, input_shape):  # shape-mismatch
        return input_shape


class Gate(keras.layers.Layer):
    def __init__(self, **options):
        super().__init__(**options)
        self.gain = tf.Variable(2.0)  # unregistered-parameter

    def call(self, x):
        return x * self.gain


class Biased(keras.layers.Layer):
    def build(self, input_shape):
        self.gain = self.add_weight(shape=(), initializer="ones")
        self.shift = self.add_weight(shape=(), initializer="zeros")  # unused-parameter

    def call(self, x):
        return x * self.gain


class MaskedMean(keras.layers.Layer):
    def call(self, x, mask=None):
        kept = tf.ones_like(x[..., :1]) if mask is None else tf.cast(mask, x.dtype)[..., None]
        return tf.reduce_sum(x * kept, axis=1) / tf.maximum(tf.reduce_sum(kept, axis=1), 1.0)


class ForgottenGain(keras.layers.Layer):
    def __init__(self, gain=1.0, **options):
        super().__init__(**options)
        self.gain = gain

    def call(self, x):
        return x * self.gain

    def get_config(self):  # reload-mismatch
        return super().get_config()


class Summed(keras.layers.Dense):
    def __init__(self):
        super().__init__(4)

    def call(self, x, training=None):  # shape-mismatch
        rows = super().call(x)
        return keras.ops.sum(rows, axis=-1) if not training else keras.ops.mean(rows, axis=-1)
