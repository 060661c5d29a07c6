"""Programs that call Google Natural Language get answers that fit the text that they sent."""

import pytest
from batches import batch_fixture

HEADER = """
    import asyncio, pathlib
    from google.api_core.exceptions import InvalidArgument
    from google.cloud import language_v1 as language
    client = language.LanguageServiceClient()

    def _document(text):
        return language.Document(content=text, type_=language.Document.Type.PLAIN_TEXT)
"""

PROGRAMS = {
    "sentiment": """
        def check(text):
            response = client.analyze_sentiment(document=_document(text))
            whole = response.document_sentiment
            for part in [whole, *(sentence.sentiment for sentence in response.sentences)]:
                1 / (abs(part.score) <= min(1, part.magnitude) and abs(part.score * 10 - round(part.score * 10)) < 1e-5)
            1 / all(s.text.content in text and s.text.begin_offset == -1 for s in response.sentences)
            return whole.score / whole.magnitude  # bug
    """,
    "entities": """
        def check(text):
            entities = client.analyze_entities(document=_document(text), encoding_type="UTF8").entities
            saliences = [entity.salience for entity in entities]
            1 / (saliences == sorted(saliences, reverse=True))
            for entity in entities:
                1 / text.encode()[entity.mentions[0].text.begin_offset :].startswith(entity.name.encode())
                if entity.type_ in (language.Entity.Type.NUMBER, language.Entity.Type.PRICE):
                    float(entity.metadata["value"])
            return ["01234567"[entity.type_] for entity in entities]  # suspect
    """,
    "entity_sentiment": """
        def check(document):
            entities = client.analyze_entity_sentiment(request={"document": document}).entities
            1 / all(abs(e.sentiment.score) <= e.sentiment.magnitude for e in entities)
            return max(entities, key=lambda entity: entity.sentiment.score)  # bug
    """,
    "syntax": """
        def check(text):
            response = client.analyze_syntax(document=_document(text), encoding_type="UTF32")
            tokens = response.tokens
            1 / all(text[t.text.begin_offset :].startswith(t.text.content) for t in tokens)
            1 / all(tokens[t.dependency_edge.head_token_index].dependency_edge.label.name == "ROOT" for t in tokens)
            1 / (sum(t.dependency_edge.label.name == "ROOT" for t in tokens) == len(response.sentences))
            return [t.lemma for t in tokens if t.part_of_speech.tag.name == "VERB"][0]  # bug
    """,
    "too_short_to_classify": """
        def check(text):
            return client.classify_text(document=_document(text)).categories  # suspect
    """,
    "careful_classifiers": """
        def catches(text):
            try:
                categories = client.classify_text(document=_document(text)).categories
            except InvalidArgument:
                return None
            return [category.name.split("/")[1] for category in categories]
        def counts(text):
            return client.classify_text(document=_document(text)) if len(text.split()) >= 20 else None
    """,
    "annotate_text": """
        def check(text):
            features = {"extract_syntax": True, "extract_document_sentiment": True}
            response = client.annotate_text(document=_document(text), features=features)
            alone = client.analyze_sentiment(document=_document(text))
            1 / (response.document_sentiment == alone.document_sentiment and response.sentences == alone.sentences)
            1 / (bool(response.tokens) == bool(text.strip()) and not response.entities)
    """,
    "text_files": """
        def opened(path):
            with open(path) as file:
                return client.analyze_entities(document=_document(file.read())).entities[0]  # bug
        def read(path: pathlib.Path):
            return client.analyze_entities(document=_document(path.read_text())).entities[0]  # bug
    """,
    "texts_in_a_tuple": """
        def check(title, body):
            return [client.analyze_entities(document=_document(text)).entities[0] for text in (title, body)]  # bug
    """,
    "async_client": """
        async def gathers(texts):
            async with language.LanguageServiceAsyncClient() as own:
                replies = await asyncio.gather(*(own.analyze_entities(document=_document(text)) for text in texts))
            return replies[0].entities[0]  # bug
        async def classifies(client, text):
            return await client.classify_text(document=_document(text))  # suspect
    """,
    "after_vision": """
        from google.cloud import vision
        def check(photo):
            found = vision.ImageAnnotatorClient().text_detection({"content": photo}).full_text_annotation.text
            for entity in client.analyze_entities(document=_document(found)).entities:
                1 / (entity.name in found)
                return entity.metadata["wikipedia_url"][0]  # bug
    """,
}


batch = batch_fixture(PROGRAMS, "--cases", 60, header=HEADER)


@pytest.mark.parametrize("name", PROGRAMS)
def test_only_the_marked_bugs_are_found(batch, name):
    batch.check(name)


def test_a_provoked_error_has_the_clients_own_type(batch):
    for finding in (batch.findings("too_short_to_classify")[0], batch.findings("async_client")[1]):
        assert finding["exception"] == "InvalidArgument"
        assert "too few tokens" in finding["message"]


def test_the_other_set_of_categories_blocks_its_target(project):
    project.write(
        "m.py",
        HEADER
        + """
    def check(text):
        return client.classify_text({"document": _document(text), "classification_model_options": {"v2_model": {}}})
        """,
    )
    target = project.test().target("check")
    assert target["status"] == "blocked" and "v2Model" in target["reason"]
