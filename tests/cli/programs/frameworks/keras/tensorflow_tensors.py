@an.args(a=an.tensors("n k"), b=an.tensors("k m"))
def product(a, b):
    assert tf.is_tensor(a) and a.dtype == tf.float32
    return tf.matmul(a, b)
@an.args(x=an.tensors("n"))
def pairs(x):
    return tf.reshape(x, (-1, 2))  # bug
