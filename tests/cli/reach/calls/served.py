"""A server imports the agent and runs it, so the project itself has no call."""

from agents import Agent

agent = Agent(name="helper")  # call
