def describe(content):
    features = [{"type_": vision.Feature.Type.LABEL_DETECTION}, {"type_": vision.Feature.Type.LOGO_DETECTION}]
    return client.annotate_image({"image": {"content": content}, "features": features})
