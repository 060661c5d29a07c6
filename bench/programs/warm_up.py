from mlassay import an


@an.args(step=an.ints(0, 100_000), warm_up=an.ints(1, 5000), total=an.ints(1000, 100_000))
def learning_rate(step, warm_up, total):
    if step < warm_up:
        return step / warm_up
    return max(0.0, (total - step) / (total - warm_up))  # expect: crash
