from jaxtyping import Float, Int
def loss(logits: Float[torch.Tensor, "batch classes"], y: Int[torch.Tensor, "batch"]):
    return nn.functional.cross_entropy(logits, y)
def chosen(logits: Float[torch.Tensor, "batch classes"], y: Int[torch.Tensor, "batch"]):
    return logits.gather(1, y[:, None])
@an.args(y=an.tensors("batch", dtype="int64", min=0, max=1))
def declared(logits: Float[torch.Tensor, "batch classes"], y: Int[torch.Tensor, "batch"]):
    return nn.functional.cross_entropy(logits, y)  # bug
