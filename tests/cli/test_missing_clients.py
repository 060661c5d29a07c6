"""Programs on language models, AWS and transformers, in an interpreter that has none of their packages."""

from batches import Batch

PROGRAMS = {
    "chat": """
        import openai
        from openai import AsyncAzureOpenAI, RateLimitError
        ASK = {"model": "m", "messages": [{"role": "user", "content": "Hello"}]}

        def reply():
            try:
                choice = openai.OpenAI().chat.completions.create(**ASK).choices[0]
            except RateLimitError:
                return ""
            if choice.finish_reason == "max_tokens" or choice.message.tool_calls:  # dead
                return ""
            return choice.message.content.strip()  # bug

        async def streamed():
            async for chunk in await AsyncAzureOpenAI().chat.completions.create(stream=True, **ASK):
                print(chunk.choices[0].delta.content)  # bug

        def response():
            return openai.OpenAI().responses.create(model="m", input="Hello").output_text.strip()

        def before_version_1():
            return openai.ChatCompletion.create(**ASK)["choices"][0]["message"]["content"].strip()  # bug

        def helper():  # blocked
            return openai.OpenAI().chat.completions.parse(**ASK).choices[0].message.parsed
    """,
    "claude": """
        import anthropic
        TOOL = {"name": "weather", "input_schema": {"type": "object"}}

        def reply():
            message = anthropic.Anthropic().messages.create(model="m", max_tokens=9, messages=[], tools=[TOOL])
            return message.content[0].text if message.content else ""  # bug
    """,
    "aws": """
        import boto3
        from botocore.exceptions import ClientError

        def best_match(picture):
            boto3.client("s3").put_object(Bucket="photos", Key="last", Body=picture)
            try:
                answer = boto3.client("rekognition").search_faces_by_image(CollectionId="c", Image={"Bytes": picture})
            except ClientError as error:
                return error.response["Error"]["Code"]
            return answer["FaceMatches"][0]  # bug
    """,
    "local_model": """
        import json, os
        from transformers import pipeline
        os.makedirs("model", exist_ok=True)
        with open("model/config.json", "w") as file:
            json.dump({"id2label": {"0": "ham", "1": "spam"}}, file)

        def is_spam(text):
            return pipeline("text-classification", model="./model")(text)[0]["label"] == "SPAM"  # dead
    """,
    "gemini": """
        from google import genai

        def reply():  # blocked
            return genai.Client().models.generate_content(model="m", contents="Hello").text
    """,
}


def test_clients_are_supplied_or_their_targets_blocked(tmp_path_factory, bare_python):
    batch = Batch(tmp_path_factory, PROGRAMS, "--offline", "--cases", "30", header="", python=bare_python)
    for name in PROGRAMS:
        batch.check(name)
    assert "install `openai`" in batch.run.target("helper")["reason"]
    assert "install `google-genai`" in batch.run.target("gemini.py::reply")["reason"]
