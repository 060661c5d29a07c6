"""Language's analyze_entities and analyze_entity_sentiment."""

from transformers import AutoModelForTokenClassification, AutoTokenizer, pipeline

from .documents import Document, sentence_spans
from .entity_rules import Mention, mentions_by_rule
from .hub import Hub, Source
from .question import Json, Question, present
from .sentiment import Valence, overall
from .vocabulary import Vocabulary

# The tags of CoNLL and of OntoNotes. Any other is OTHER, unless the rules cover it.
TYPES = {
    "PER": "PERSON",
    "PERSON": "PERSON",
    "LOC": "LOCATION",
    "GPE": "LOCATION",
    "FAC": "LOCATION",
    "ORG": "ORGANIZATION",
    "EVENT": "EVENT",
    "WORK_OF_ART": "WORK_OF_ART",
    "PRODUCT": "CONSUMER_GOOD",
}
LEFT_TO_RULES = {"DATE", "TIME", "MONEY", "CARDINAL", "ORDINAL", "PERCENT", "QUANTITY"}
RULE_TYPES = {"PRICE", "DATE", "PHONE_NUMBER", "ADDRESS", "NUMBER"}
ALL_TYPES = {*TYPES.values(), *RULE_TYPES, "OTHER", "UNKNOWN"}


class Tagger:
    def __init__(self, source: Source) -> None:
        self.name = source.name
        model, tokenizer = source.model(AutoModelForTokenClassification), source.load(AutoTokenizer)
        tokenizer.model_max_length = min(tokenizer.model_max_length, 512)
        self._tag = pipeline(
            "token-classification", model, tokenizer=tokenizer, aggregation_strategy="first", stride=64, device="cpu"
        )
        tags = {label.split("-")[-1] for label in model.config.id2label.values()} - {"O"} - LEFT_TO_RULES
        self.types = {TYPES.get(tag, "OTHER") for tag in tags}

    def is_name(self, label: str) -> bool:
        """With a capital, "Soup" passes for a name too, but the tokenizer has it as an everyday word."""
        tokenize = self._tag.tokenizer.tokenize
        if len(tokenize(label.lower())) < len(tokenize(label.title())) or len(tokenize(label.lower())) == 1:
            return False
        return bool(self.names(f"Yesterday we talked about {label.title()} again."))

    def names(self, text: str) -> list[Mention]:
        return [
            Mention(one["start"], one["end"], TYPES.get(one["entity_group"], "OTHER"))
            for one in (self._tag(text) if text.strip() else [])
            if one["entity_group"] not in LEFT_TO_RULES and any(map(str.isalnum, text[one["start"] : one["end"]]))
        ]


class Entities:
    def __init__(self, hub: Hub) -> None:
        self._tagger, self.name = hub.load("ENTITIES", Tagger)

    def knows(self, label: str, vocabulary: Vocabulary | None) -> bool:
        """Takes a type or a name. Google also lists common nouns, which a tagger of names doesn't."""
        if label.upper() in ALL_TYPES:
            return label.upper() in self._tagger.types | RULE_TYPES
        return bool(mentions_by_rule(label)) or self._tagger.is_name(label)

    def answer(self, question: Question) -> Json:
        document = Document(question)
        groups: dict[tuple[str, str], list[Mention]] = {}
        for mention in self._tagger.names(document.text):
            groups.setdefault((document.text[mention.start : mention.end], mention.type), []).append(mention)
        # What is named early and often matters most. The rules' entities have no salience in Google's answers.
        weights = [len(group) / (rank + 1) for rank, group in enumerate(groups.values())]
        ranked = sorted(zip(weights, groups.values(), strict=True), key=lambda pair: -pair[0])
        entities = [self._entity(document, group, weight / sum(weights)) for weight, group in ranked]
        entities += [self._entity(document, [mention], 0) for mention in mentions_by_rule(document.text)]
        return present(entities=entities, language=document.language)

    def _entity(self, document: Document, mentions: list[Mention], salience: float) -> Json:
        first = mentions[0]
        kind = "TYPE_UNKNOWN" if first.type in RULE_TYPES else "PROPER"
        return {
            "name": document.text[first.start : first.end],
            "type": first.type,
            "metadata": first.metadata,
            "salience": round(salience, 6),
            "mentions": [{"text": document.span(one.start, one.end), "type": kind} for one in mentions],
        }


class EntitySentiment(Entities):
    """A mention has the sentiment of its sentence."""

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._valence, name = hub.load("SENTIMENT", Valence)
        self.name += f", with sentiment by {name}"
        self._scores: dict[str, float] = {}

    def _score(self, text: str, mention: Mention) -> float:
        if mention.type in RULE_TYPES:
            return 0
        sentence = next(text[start:end] for start, end in sentence_spans(text) if mention.start < end)
        if sentence not in self._scores:
            self._scores[sentence] = self._valence.of(sentence)
        return self._scores[sentence]

    def _entity(self, document: Document, mentions: list[Mention], salience: float) -> Json:
        entity = super()._entity(document, mentions, salience)
        scores = [self._score(document.text, mention) for mention in mentions]
        for mention, score in zip(entity["mentions"], scores, strict=True):
            mention["sentiment"] = overall([score])
        return {**entity, "sentiment": overall(scores)}
