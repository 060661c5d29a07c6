import google.generativeai as genai


def reply(question: str):  # blocked
    return genai.GenerativeModel("gemini-2.5-flash").generate_content(question).text
