import requests

def tag_post():
    post = requests.get("https://photos.invalid/latest").json()["items"][0]
    download = requests.get(post["url"])
    if download.status_code != 200:
        return None
    return _labels(download.content)[0], 100 / post["likes"]  # bug
