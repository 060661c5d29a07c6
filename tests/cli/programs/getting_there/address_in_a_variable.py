import os

import httpx
import requests


def ask(prompt):
    url = f"{os.environ['SERVER_URL'].rstrip('/')}/v1/chat/completions"
    return requests.post(url, json={"model": "small", "messages": [{"role": "user", "content": prompt}]}).json()


def ask_the_chosen(prompt):
    provider = os.environ["PROVIDER"]
    url = os.environ[f"{provider}_BASE_URL"] + "/v1/chat/completions"
    return requests.post(url, json={"model": "small", "messages": [{"role": "user", "content": prompt}]}).json()


def ask_through_a_client(prompt):
    client = httpx.Client(base_url=os.environ["SERVER"])
    return client.post("/v1/chat/completions", json={"model": "small", "messages": [{"role": "user", "content": prompt}]})
