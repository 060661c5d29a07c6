import brisk


def slogan(product: str):
    return brisk.Writer().compose(f"A slogan for {product}").upper()  # bug
