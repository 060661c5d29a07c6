def _frames(samples, hop):
    return samples // hop + 1
def _pad(frames):
    if frames == 30001:
        return None + 1  # bug
@an.args(samples=an.ints(0, 10**9))
def run(samples):
    _pad(_frames(samples, hop=160))
