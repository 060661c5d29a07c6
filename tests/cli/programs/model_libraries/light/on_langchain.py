from typing import TypedDict

from langchain_core.output_parsers import JsonOutputParser
from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, StateGraph

llm = ChatOpenAI(model="gpt-4o-mini")


class State(TypedDict):
    message: str


def route(state: State):
    reply = llm.invoke(f"Answer refund or delivery: {state['message']}")
    return {"message": {"refund": "accounts", "delivery": "warehouse"}[reply.content]}  # bug


graph = StateGraph(State).add_node("route", route).add_edge(START, "route").add_edge("route", END).compile()


def parsed(message: str):
    """The parser's own exception for a reply that is no JSON passes upward."""
    return (llm | JsonOutputParser()).invoke(f"As JSON: {message}")
