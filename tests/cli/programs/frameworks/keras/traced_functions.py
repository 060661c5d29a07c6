def _scaled(x):
    return x * 2 if x.shape[0] > 1 and tf.reduce_sum(x) > 0 else x
@tf.function
@an.args(x=an.tensors("n"))
def correct(x):
    for _ in tf.range(2):
        x = _scaled(x)
    return x
@tf.function
@an.args(x=an.tensors("n"))
def wrong(x):
    return tf.reshape(x, (-1, 2))  # bug
