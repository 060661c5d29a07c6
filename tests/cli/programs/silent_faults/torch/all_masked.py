@an.args(scores=an.tensors("batch 5"), mask=an.tensors("batch 5", dtype="bool"))
def attend(scores, mask):
    scores = scores.masked_fill(mask, float("-inf"))
    return scores.softmax(-1)  # nonfinite
