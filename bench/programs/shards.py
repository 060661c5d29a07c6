from mlassay import an


@an.args(samples=an.ints(10_000, 1_000_000), workers=an.ints(1, 64), batch=an.ints(1, 512))
def last_batch_share(samples, workers, batch):
    left_over = samples - workers * batch * 100
    if left_over < 0:
        return 1.0
    return batch / left_over  # expect: crash
