"""A learning-rate schedule with a linear warm-up. It has one bug."""

from mlassay import an


@an.args(step=an.ints(0, 1000), warmup=an.ints(0, 100))
def rate_factor(step: int, warmup: int) -> float:
    if step <= warmup:
        return step / warmup
    return (warmup / step) ** 0.5
