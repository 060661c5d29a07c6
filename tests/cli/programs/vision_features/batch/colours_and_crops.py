def check(data):
    features = [{"type_": "IMAGE_PROPERTIES"}, {"type_": "CROP_HINTS"}]
    context = {"crop_hints_params": {"aspect_ratios": [1.0, 1.5, 2.0]}}
    request = {"image": {"content": data}, "features": features, "image_context": context}
    response = client.annotate_image(request)
    if not response.error.code:
        colours = response.image_properties_annotation.dominant_colors.colors
        1 / (_is_ranked(colours) and 0 <= colours[0].color.red <= 255)
        1 / (len(response.crop_hints_annotation.crop_hints) == 3)
