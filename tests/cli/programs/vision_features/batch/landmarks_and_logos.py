def check(image):
    for place in client.landmark_detection(image=image).landmark_annotations:
        1 / (abs(place.locations[0].lat_lng.latitude) <= 90 and place.description.strip() != "")
    logos = client.logo_detection(image=image).logo_annotations
    1 / (_is_ranked(logos) and all(_is_box(logo.bounding_poly.vertices, 320, 240) for logo in logos))
    return logos[0]  # bug
