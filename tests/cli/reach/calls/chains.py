from click.testing import CliRunner
from langchain_core.prompts import ChatPromptTemplate
from langchain_openai import ChatOpenAI
from langgraph.graph import StateGraph

prompt = ChatPromptTemplate.from_template("{question}")
chain = prompt | ChatOpenAI()
graph = StateGraph(dict).compile()


def answer(question, given):
    prompt.invoke(question)
    graph.invoke(question)
    CliRunner().invoke(question)
    given.invoke(question)  # call
    return chain.invoke(question)  # call
