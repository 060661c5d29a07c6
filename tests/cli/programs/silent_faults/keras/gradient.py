@an.args(x=an.tensors("batch 4"))
def length(x):
    total = tf.reduce_sum(x * x)
    return tf.sqrt(total)  # nonfinite
