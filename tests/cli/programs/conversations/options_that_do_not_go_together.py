import argparse

from openai import OpenAI


class Puzzle:
    prompt = "Solve it."


class Essay:
    prompt = "Write it."
    ballot = "Which is best?"


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--task", required=True, choices=["puzzle", "essay"])
    parser.add_argument("--judge", required=True, choices=["value", "vote"])
    options = parser.parse_args()
    task = Puzzle() if options.task == "puzzle" else Essay()
    OpenAI().chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": task.prompt}])
    if options.judge == "vote":
        print(task.ballot)  # varied
