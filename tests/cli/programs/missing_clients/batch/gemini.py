from google import genai

def reply():  # blocked
    return genai.Client().models.generate_content(model="m", contents="Hello").text
