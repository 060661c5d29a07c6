from urllib.parse import urlparse
def check(image):
    web = client.web_detection(image=image).web_detection
    for page in [*web.pages_with_matching_images, *web.full_matching_images]:
        1 / (urlparse(page.url).scheme in ("http", "https") and "." in urlparse(page.url).hostname)
    1 / _is_ranked(web.web_entities)
    return web.best_guess_labels[0].label  # bug
