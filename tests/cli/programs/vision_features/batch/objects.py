def check(image):
    found = client.object_localization(image, max_results=3).localized_object_annotations
    1 / (len(found) <= 3 and _is_ranked(found))
    1 / all(o.mid and o.name and _is_box(o.bounding_poly.normalized_vertices, 1, 1) for o in found)
    return found[0]  # bug
