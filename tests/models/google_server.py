"""A loopback server that speaks REST as Google's Vision, Language and Speech do, for the real SDK to call.

with GoogleServer(tmp_path, lambda call: {"labelAnnotations": [{"description": "Dog"}]}) as server:
    subprocess.run(..., env={**os.environ, **server.environment})
    assert len(server.calls) == 1
"""

import base64
import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

METHODS = {
    "documents:analyzeSentiment": "google.language.analyze_sentiment",
    "documents:analyzeEntities": "google.language.analyze_entities",
    "documents:analyzeEntitySentiment": "google.language.analyze_entity_sentiment",
    "documents:analyzeSyntax": "google.language.analyze_syntax",
    "documents:classifyText": "google.language.classify_text",
    "documents:annotateText": "google.language.annotate_text",
    "speech:recognize": "google.speech.recognize",
    "speech:longrunningrecognize": "google.speech.long_running_recognize",
}
# The SDK sends enums as numbers.
FEATURES = {
    1: "face_detection",
    2: "landmark_detection",
    3: "logo_detection",
    4: "label_detection",
    5: "text_detection",
    6: "safe_search_detection",
    7: "image_properties",
    9: "crop_hints",
    10: "web_detection",
    11: "document_text_detection",
    19: "object_localization",
}


@dataclass
class Call:
    name: str  # such as google.vision.label_detection
    content: bytes  # the picture, the sound, or the text in UTF-8
    body: dict  # the request for this one input, with enums as numbers
    authorization: str


class Failure(Exception):
    """Raise it in the answering function to fail the whole request."""

    def __init__(self, http_status, status, message):
        super().__init__(message)
        self.http_status = http_status
        self.body = {"error": {"code": http_status, "status": status, "message": message}}


class GoogleServer:
    """`answer` takes a Call and gives the REST JSON for its one input. It may be replaced while the server runs."""

    def __init__(self, folder, answer=lambda call: {}):
        self.answer = answer
        self.calls = []
        self.strays = []  # requests that were meant for any other host; none is passed on
        self.token = "loopback-access-token-5f1c9e"
        self._operations = []
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.google = self
        self.address = f"http://127.0.0.1:{self._http.server_port}"
        private_key = rsa.generate_private_key(public_exponent=65537, key_size=2048).private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        self.key = {
            "type": "service_account",
            "project_id": "loopback",
            "private_key_id": "0d5e7a11c0ffee4b2a9d",
            "private_key": private_key.decode(),
            "client_email": "tests@loopback.invalid",
            "token_uri": f"{self.address}/token",
        }
        self.key_file = folder / "service-account.json"
        self.key_file.write_text(json.dumps(self.key))

    @property
    def environment(self):
        """The server is also the proxy, so that a request for another host ends here, in `strays`."""
        proxies = dict.fromkeys(["http_proxy", "https_proxy", "grpc_proxy"], self.address) | {"no_proxy": "127.0.0.1"}
        return {
            "MLASSAY_LIVE_ENDPOINT": self.address,
            "GOOGLE_APPLICATION_CREDENTIALS": str(self.key_file),
            "NO_GCE_CHECK": "true",
            "GOOGLE_API_USE_CLIENT_CERTIFICATE": "false",
            **proxies,
            **{name.upper(): value for name, value in proxies.items()},
        }

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._http.shutdown()
        self._http.server_close()
        assert self.strays == []

    def _ask(self, name, content, body, authorization):
        self.calls.append(call := Call(name, content, body, authorization))
        return self.answer(call)

    def respond(self, path, content, authorization):
        if path == "/token":
            return {"access_token": self.token, "expires_in": 3600, "token_type": "Bearer"}
        method = path.removeprefix("/v1/")
        if method != "images:annotate" and method not in METHODS and not method.startswith("operations/"):
            raise Failure(404, "NOT_FOUND", f"{path} was not found.")
        if not authorization.startswith("Bearer "):
            raise Failure(401, "UNAUTHENTICATED", "Request is missing required authentication credential.")
        if method.startswith("operations/"):
            return self._operations[int(method.removeprefix("operations/"))]
        body = json.loads(content)
        if method == "images:annotate":
            return {"responses": [self._annotate(request, authorization) for request in body["requests"]]}
        if method.startswith("documents:"):
            return self._ask(METHODS[method], body["document"].get("content", "").encode(), body, authorization)
        answer = self._ask(METHODS[method], base64.b64decode(body["audio"].get("content", "")), body, authorization)
        if method == "speech:recognize":
            return answer
        kind = "type.googleapis.com/google.cloud.speech.v1.LongRunningRecognizeResponse"
        name = str(len(self._operations))
        outcome = answer if "error" in answer else {"response": {"@type": kind, **answer}}
        self._operations.append({"name": name, "done": True, **outcome})
        return {"name": name}

    def _annotate(self, request, authorization):
        picture, response = base64.b64decode(request["image"].get("content", "")), {}
        for feature in request["features"]:
            response |= self._ask(f"google.vision.{FEATURES[feature['type']]}", picture, request, authorization)
        return response


class _Handler(BaseHTTPRequestHandler):
    def _serve(self):
        google = self.server.google
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        try:
            if not self.path.startswith("/"):
                google.strays.append(self.path)
                raise Failure(403, "PERMISSION_DENIED", "Tests reach no other host.")
            status, body = 200, google.respond(self.path.split("?")[0], content, self.headers.get("Authorization", ""))
        except Failure as failure:
            status, body = failure.http_status, failure.body
        reply = json.dumps(body).encode()
        try:
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(reply)))
            self.end_headers()
            self.wfile.write(reply)
        except ConnectionError:
            pass  # the client's deadline passed

    do_GET = do_POST = do_CONNECT = _serve  # noqa: N815

    def log_message(self, *arguments):
        pass
