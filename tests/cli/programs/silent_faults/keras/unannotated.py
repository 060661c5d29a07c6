class Fold(keras.layers.Layer):
    def call(self, x):
        batch, time, width = x.shape
        return tf.reshape(x, (batch, time // 2, 2 * width))  # suspect
