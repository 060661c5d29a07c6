from google.cloud import language_v1 as language, speech, vision
TEXT = {"content": "Ada Lovelace wrote a program. " * 5, "type_": "PLAIN_TEXT"}
IMAGE = {"content": b"picture"}
SOUND = {"audio": {"uri": "gs://a/b"}, "config": {"language_code": "en-US", "enable_word_time_offsets": True}}
sees, reads, hears = vision.ImageAnnotatorClient(), language.LanguageServiceClient(), speech.SpeechClient()
