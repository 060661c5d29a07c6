def check(text):
    response = client.analyze_syntax(document=_document(text), encoding_type="UTF32")
    tokens = response.tokens
    1 / all(text[t.text.begin_offset :].startswith(t.text.content) for t in tokens)
    1 / all(tokens[t.dependency_edge.head_token_index].dependency_edge.label.name == "ROOT" for t in tokens)
    1 / (sum(t.dependency_edge.label.name == "ROOT" for t in tokens) == len(response.sentences))
    return [t.lemma for t in tokens if t.part_of_speech.tag.name == "VERB"][0]  # bug
