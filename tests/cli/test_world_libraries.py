"""Installed libraries run for real, except where they need a device, the network or a name that they dropped."""

import pytest
from twins import HEADER, Twins

PROGRAMS = {
    "click_command": """
        import click

        @click.command()
        @click.argument("picture", type=click.File("rb"))
        @click.option("--shout", is_flag=True)
        def main(picture, shout):
            name = _labels(picture.read())[0]  # bug
            click.echo(name.upper() if shout else name)

        if __name__ == "__main__":
            main()
    """,
    "camera": """
        import cv2

        camera = cv2.VideoCapture(0)
        while True:
            ok, frame = camera.read()
            if not ok:
                break
            cv2.imwrite("frames/last.jpg", cv2.resize(frame, (320, 240)))
            name = _labels(open("frames/last.jpg", "rb").read())[0]  # bug
            cv2.putText(frame, name, (9, 9), cv2.FONT_HERSHEY_SIMPLEX, 1, (0, 0, 0))
            cv2.imshow("door", frame)
            if cv2.waitKey(1) & 0xFF == ord("q"):
                break
        cv2.destroyAllWindows()
    """,
    "screenshot": """
        import io

        from PIL import Image, ImageDraw, ImageFont, ImageGrab

        def describe():
            picture, buffer = ImageGrab.grab().resize((200, 100), Image.ANTIALIAS), io.BytesIO()
            picture.save(buffer, "PNG")
            name = _labels(buffer.getvalue())[0]  # bug
            ImageDraw.Draw(picture).text((9, 9), name, font=ImageFont.truetype("arial.ttf", 12))
            picture.show()
    """,
    "other_web_api": """
        import requests

        def tag_post():
            post = requests.get("https://photos.invalid/latest").json()["items"][0]
            download = requests.get(post["url"])
            if download.status_code != 200:
                return None
            return _labels(download.content)[0], 100 / post["likes"]  # bug
    """,
    "rest_with_httpx": """
        import base64
        import os

        import httpx

        def tag():
            image = {"content": base64.b64encode(open("a.jpg", "rb").read()).decode()}
            body = {"requests": [{"image": image, "features": [{"type": "LABEL_DETECTION"}]}]}
            url = f"https://vision.googleapis.com/v1/images:annotate?key={os.environ['KEY']}"
            answer = httpx.post(url, json=body).json()["responses"][0]
            return answer["labelAnnotations"]  # bug
            # fixed: return answer.get("labelAnnotations")
    """,
    "discovery_client": """
        import base64

        from googleapiclient import discovery
        from oauth2client.client import GoogleCredentials

        def tag():
            service = discovery.build("vision", "v1", credentials=GoogleCredentials.get_application_default())
            image = {"content": base64.b64encode(open("a.jpg", "rb").read()).decode()}
            body = {"requests": [{"image": image, "features": [{"type": "LABEL_DETECTION"}]}]}
            answer = service.images().annotate(body=body).execute()["responses"][0]
            return answer["labelAnnotations"]  # bug
            # fixed: return answer.get("labelAnnotations")
    """,
}
FILES = {
    "removed_method.py": HEADER
    + """from PIL import Image, ImageDraw

def measure():
    names = _labels(open("a.jpg", "rb").read())
    return ImageDraw.Draw(Image.open("a.jpg")).textsize(" ".join(names))
""",
}


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    return Twins(tmp_path_factory, PROGRAMS, files=FILES)


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(twins, name):
    twins.check(name)


def test_removed_method_is_blocked_and_not_blamed(twins):
    assert twins.run.target("measure")["status"] == "blocked"
    assert "the installed `PIL` lacks" in twins.run.target("measure")["reason"]
    assert twins.findings("removed_method.py") == []


def test_report_lists_what_was_made_up(twins):
    stubbed = {one["subject"]: one["reason"] for one in twins.report["stubbed"]}
    assert stubbed["requests.get"] == "it needs the network"
    assert stubbed["$KEY"] == "it is not set"
    assert "LANCZOS" in stubbed["PIL.Image.ANTIALIAS"]
