from anthropic import Anthropic
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client


async def ask(question: str):
    async with stdio_client(StdioServerParameters(command="weather-server")) as (read, write):
        async with ClientSession(read, write) as session:
            await session.initialize()
            listed = await session.list_tools()
    names = ", ".join(str(tool.name) for tool in listed.tools)
    messages = [{"role": "user", "content": f"With {names}: {question}"}]
    return Anthropic().messages.create(model="m", max_tokens=99, messages=messages).content[0].text  # bug
