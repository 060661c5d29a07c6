def check(image):
    return "01234"[client.safe_search_detection(image=image).safe_search_annotation.racy]  # bug
