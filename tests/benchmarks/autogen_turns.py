"""A default decision's eleven turns in AutoGen's RoundRobinGroupChat. `waiting.py` runs it against the stand-in."""

import asyncio
import os

from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.teams import RoundRobinGroupChat
from autogen_ext.models.openai import OpenAIChatCompletionClient

ADVISORS = ["buyer", "finance", "legal"]
TURNS = ["statement", "advocate", "opponent", *(f"{a}_{n}" for n in (1, 2) for a in ADVISORS), "draft", "ruling"]


async def main():
    abilities = dict.fromkeys(["vision", "function_calling", "json_output", "structured_output"], False)
    client = OpenAIChatCompletionClient(
        model=os.environ["LLM_MODEL"],
        base_url=os.environ["LLM_BASE_URL"],
        api_key=os.environ["LLM_API_KEY"],
        model_info=abilities | {"family": "unknown"},
    )
    agents = [AssistantAgent(name, client, system_message=f"Take the turn: {name}.") for name in TURNS]
    await RoundRobinGroupChat(agents, max_turns=len(TURNS)).run(task="是否采购 X 云服务？存量系统即将到期。")
    await client.close()


if __name__ == "__main__":
    asyncio.run(main())
