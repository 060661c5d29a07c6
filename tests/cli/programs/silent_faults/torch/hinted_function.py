from jaxtyping import Float

def pool(x: Float[torch.Tensor, "batch time width"]) -> Float[torch.Tensor, "batch width"]:  # postcondition
    return x.mean(1).squeeze()
