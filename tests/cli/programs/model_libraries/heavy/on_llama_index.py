from llama_index.core import Document, VectorStoreIndex


def rating(question: str):
    index = VectorStoreIndex.from_documents([Document(text="Our rating is 4 stars.")])
    return int(index.as_query_engine().query("What is the rating? " + question).response)  # bug
