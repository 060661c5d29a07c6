import gradio
import streamlit
from openai import OpenAI


def _reply_to(text):
    answer = OpenAI().chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": text}])
    return answer.choices[0].message.content


question = streamlit.chat_input("Ask")
if question:
    streamlit.write(_reply_to(question).strip())  # bug
gradio.Interface(lambda text: _reply_to(text).upper(), "text", "text").launch()  # bug
