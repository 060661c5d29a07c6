import openai

PUZZLES = ["across", "down"]


def with_tries(**request):
    return openai.ChatCompletion.create(**request)  # maybe-rejected


def hint(puzzle: str):
    number = PUZZLES.index(puzzle + ".")  # varied
    return with_tries(model="gpt-4o", messages=[{"role": "user", "content": f"Hint {number}"}])
