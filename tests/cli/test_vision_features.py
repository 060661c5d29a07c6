"""Each feature of Google Vision gives awkward answers, and only ones that hang together."""

import pytest
from batches import batch_fixture

HEADER = """
    import asyncio
    from google.cloud import vision
    client = vision.ImageAnnotatorClient()

    def _is_box(vertices, width, height):
        a, b, c, d = vertices
        return 0 <= a.x == d.x < b.x == c.x <= width and 0 <= a.y == b.y < c.y == d.y <= height

    def _is_ranked(items, field="score"):
        scores = [getattr(item, field) for item in items]
        return scores == sorted(scores, reverse=True)
"""

PROGRAMS = {
    "objects": """
        def check(image):
            found = client.object_localization(image, max_results=3).localized_object_annotations
            1 / (len(found) <= 3 and _is_ranked(found))
            1 / all(o.mid and o.name and _is_box(o.bounding_poly.normalized_vertices, 1, 1) for o in found)
            return found[0]  # bug
    """,
    "faces": """
        def check(image):
            faces = client.face_detection(image=image).face_annotations
            for face in faces:
                a, _, c, _ = face.bounding_poly.vertices
                1 / (_is_box(face.fd_bounding_poly.vertices, 320, 240) and len(face.landmarks) == 34)
                1 / all(a.x <= mark.position.x <= c.x and a.y <= mark.position.y <= c.y for mark in face.landmarks)
                {1: "no", 2: "no", 3: "maybe", 4: "yes", 5: "yes"}[face.joy_likelihood]  # bug
    """,
    "document_text": """
        def check(image):
            response = client.document_text_detection(image=image)
            for text in response.text_annotations:
                1 / _is_box(text.bounding_poly.vertices, 320, 240)
            lines = response.full_text_annotation.text.splitlines()
            1 / all(line == line.strip() != "" for line in lines)
            if lines:
                (only,) = lines  # bug
    """,
    "landmarks_and_logos": """
        def check(image):
            for place in client.landmark_detection(image=image).landmark_annotations:
                1 / (abs(place.locations[0].lat_lng.latitude) <= 90 and place.description.strip() != "")
            logos = client.logo_detection(image=image).logo_annotations
            1 / (_is_ranked(logos) and all(_is_box(logo.bounding_poly.vertices, 320, 240) for logo in logos))
            return logos[0]  # bug
    """,
    "safe_search": """
        def check(image):
            return "01234"[client.safe_search_detection(image=image).safe_search_annotation.racy]  # bug
    """,
    "colours_and_crops": """
        def check(data):
            features = [{"type_": "IMAGE_PROPERTIES"}, {"type_": "CROP_HINTS"}]
            context = {"crop_hints_params": {"aspect_ratios": [1.0, 1.5, 2.0]}}
            request = {"image": {"content": data}, "features": features, "image_context": context}
            response = client.annotate_image(request)
            if not response.error.code:
                colours = response.image_properties_annotation.dominant_colors.colors
                1 / (_is_ranked(colours) and 0 <= colours[0].color.red <= 255)
                1 / (len(response.crop_hints_annotation.crop_hints) == 3)
    """,
    "web": """
        from urllib.parse import urlparse
        def check(image):
            web = client.web_detection(image=image).web_detection
            for page in [*web.pages_with_matching_images, *web.full_matching_images]:
                1 / (urlparse(page.url).scheme in ("http", "https") and "." in urlparse(page.url).hostname)
            1 / _is_ranked(web.web_entities)
            return web.best_guess_labels[0].label  # bug
    """,
    "features_in_a_global": """
        FEATURES = [{"type_": vision.Feature.Type.FACE_DETECTION}]
        def check(pictures):
            requests = [{"image": {"content": picture}, "features": FEATURES} for picture in pictures]
            responses = client.batch_annotate_images(requests=requests).responses
            1 / (len(responses) == len(pictures))
            return responses[-1].face_annotations[0]  # bug
    """,
    "async_client": """
        async def check(client, data):
            request = {"image": {"content": data}, "features": [{"type_": "LOGO_DETECTION"}]}
            reply = await client.batch_annotate_images(requests=[request])
            return reply.responses[0].logo_annotations[0]  # bug
    """,
    "type_from_a_call_site": """
        def check(image, greeting):
            return greeting + str(len(client.logo_detection(image=image).logo_annotations))
        def _main(image):
            check(image, "Logos: ")
    """,
}


batch = batch_fixture(PROGRAMS, "--cases", 60, header=HEADER)


@pytest.mark.parametrize("name", PROGRAMS)
def test_only_the_marked_bugs_are_found(batch, name):
    batch.check(name)


def test_the_report_tells_of_the_withdrawn_emotions(batch):
    assert any("UNKNOWN" in note for note in batch.report["notes"])


def test_scan_names_the_features_that_a_global_holds(batch):
    reason = batch.project.scan("features_in_a_global.py").target("check")["reason"]
    assert reason == "it reaches google.vision.face_detection"
