"""`language.Client()`, as in google-cloud-language 0.25."""

import collections
import functools
from typing import Any, Dict, Optional

from ...cases.asker import Asker
from . import records
from .records import Record, constants, each

Annotations = collections.namedtuple("Annotations", "sentences tokens sentiment entities language")
Encoding = constants("Encoding", "NONE UTF8 UTF16 UTF32", get_default=staticmethod(lambda: "UTF32"))
EntityType = constants("EntityType", "UNKNOWN PERSON LOCATION ORGANIZATION EVENT WORK_OF_ART CONSUMER_GOOD OTHER")
MentionType = constants("MentionType", "TYPE_UNKNOWN PROPER COMMON")
_TAGS = {
    **{tag: tag for tag in ("UNKNOWN", "NOUN", "VERB", "AFFIX")},
    "ADJ": "ADJECTIVE",
    "ADP": "ADPOSITION",
    "ADV": "ADVERB",
    "CONJ": "CONJUNCTION",
    "DET": "DETERMINER",
    "NUM": "CARDINAL_NUMBER",
    "PRON": "PRONOUN",
    "PRT": "PARTICIPLE",
    "PUNCT": "PUNCTUATION",
    "X": "OTHER",
}
PartOfSpeech = constants("PartOfSpeech", "", reverse=_TAGS.__getitem__, **{name: tag for tag, name in _TAGS.items()})
_GRAMMAR = ("aspect", "case", "form", "gender", "mood", "number", "person", "proper", "reciprocity", "tense", "voice")


class Document:
    TYPE_UNSPECIFIED, PLAIN_TEXT, HTML = "TYPE_UNSPECIFIED", "PLAIN_TEXT", "HTML"

    def __init__(
        self,
        client: Any,
        content: Any = None,
        gcs_url: Optional[str] = None,
        doc_type: str = "PLAIN_TEXT",
        language: Optional[str] = None,
        encoding: str = "UTF32",
    ) -> None:
        if (content is None) == (gcs_url is None):
            raise ValueError("A document needs exactly one of content and gcs_url.")
        self.client, self.content, self.gcs_url = client, content, gcs_url
        self.doc_type, self.language, self.encoding = doc_type, language, encoding

    def _ask(self, method: str, **more: Any) -> Annotations:
        content = self.content.decode("utf-8") if isinstance(self.content, bytes) else self.content
        document = {"type": self.doc_type, "language": self.language, "content": content, "gcsContentUri": self.gcs_url}
        answer = self.client._post("documents:" + method, {"document": document, **more})
        return Annotations(
            sentences=each(_sentence, answer.get("sentences")),
            tokens=each(_token, answer.get("tokens")),
            sentiment=_sentiment(answer.get("documentSentiment")),
            entities=each(_entity, answer.get("entities")),
            language=answer.get("language"),
        )

    def analyze_sentiment(self) -> Record:
        found = self._ask("analyzeSentiment")
        return Record(sentiment=found.sentiment, sentences=found.sentences, language=found.language)

    def analyze_entities(self) -> Record:
        found = self._ask("analyzeEntities", encodingType=self.encoding)
        return Record(entities=found.entities, language=found.language)

    def analyze_entity_sentiment(self) -> Record:
        found = self._ask("analyzeEntitySentiment", encodingType=self.encoding)
        return Record(entities=found.entities, language=found.language)

    def analyze_syntax(self) -> Record:
        found = self._ask("analyzeSyntax", encodingType=self.encoding)
        return Record(tokens=found.tokens, sentences=found.sentences, language=found.language)

    def annotate_text(
        self, include_syntax: bool = True, include_entities: bool = True, include_sentiment: bool = True
    ) -> Annotations:
        features = {
            "extractSyntax": bool(include_syntax),
            "extractEntities": bool(include_entities),
            "extractDocumentSentiment": bool(include_sentiment),
        }
        return self._ask("annotateText", features=features, encodingType=self.encoding)


class _Span(Record):
    def __str__(self) -> str:
        return str(self.content)


class _Mention(Record):
    def __str__(self) -> str:
        return str(self.text)


@functools.lru_cache(maxsize=None)
def names(asker: Asker) -> Dict[str, Any]:
    class Client(records.Client):
        def document_from_text(self, content: Any, **options: Any) -> Document:
            return Document(self, content, doc_type=Document.PLAIN_TEXT, **options)

        def document_from_html(self, content: Any, **options: Any) -> Document:
            return Document(self, content, doc_type=Document.HTML, **options)

        def document_from_gcs_url(self, gcs_url: str, doc_type: str = "PLAIN_TEXT", **options: Any) -> Document:
            return Document(self, None, gcs_url, doc_type, **options)

        document_from_url = document_from_gcs_url

        def _post(self, path: str, body: Any) -> Any:
            return records.post(asker, "language", path, body)

    return {kind.__name__: kind for kind in (Client, Document, Encoding, EntityType, MentionType, PartOfSpeech)}


def _sentiment(sentiment: Any) -> Optional[Record]:
    return Record(score=sentiment["score"], magnitude=sentiment["magnitude"]) if sentiment else None


def _sentence(sentence: Any) -> Record:
    text = sentence["text"]
    return Record(content=text["content"], begin=text["beginOffset"], sentiment=_sentiment(sentence.get("sentiment")))


def _mention(mention: Any) -> Record:
    span = _Span(content=mention["text"]["content"], begin_offset=mention["text"]["beginOffset"])
    return _Mention(text=span, mention_type=mention["type"])


def _entity(entity: Any) -> Record:
    return Record(
        **{key: entity[key] for key in ("name", "metadata", "salience")},
        entity_type=entity["type"],
        mentions=each(_mention, entity["mentions"]),
        sentiment=_sentiment(entity.get("sentiment")),
    )


def _token(token: Any) -> Record:
    grammar = {**{name: name.upper() + "_UNKNOWN" for name in _GRAMMAR}, **token["partOfSpeech"]}
    return Record(
        text_content=token["text"]["content"],
        text_begin=token["text"]["beginOffset"],
        part_of_speech=Record(**grammar),
        edge_index=token["dependencyEdge"]["headTokenIndex"],
        edge_label=token["dependencyEdge"]["label"],
        lemma=token["lemma"],
    )
