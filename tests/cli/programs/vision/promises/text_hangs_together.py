def check(path):
    response = vision.ImageAnnotatorClient().text_detection(image=_picture(path))
    texts, document = response.text_annotations, response.full_text_annotation
    whole = texts[0].description if texts else ""
    words = [w for page in document.pages for b in page.blocks for p in b.paragraphs for w in p.words]
    1 / (whole == document.text)
    1 / (whole.split() == [text.description for text in texts[1:]])
    1 / (whole.split() == ["".join(symbol.text for symbol in word.symbols) for word in words])
    1 / all(len(text.bounding_poly.vertices) == 4 for text in texts)
    1 / (not response.label_annotations)
