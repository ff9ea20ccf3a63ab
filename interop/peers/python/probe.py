"""The probe (see ../README.md) on the official Python SDK.

The agent's stdin and stdout must be pipes or sockets: asyncio cannot poll files or /dev/null.
"""

import argparse
import asyncio
import json
import os
import re
import sys
import time
import uuid
from pathlib import Path

import acp
from acp import schema


class Agent:
    def __init__(self):
        self.turns = {}

    def on_connect(self, conn):
        self.conn = conn

    async def initialize(self, **_):
        prompt = schema.PromptCapabilities(image=True, embedded_context=True)
        capabilities = schema.AgentCapabilities(prompt_capabilities=prompt)
        return acp.InitializeResponse(protocol_version=1, agent_capabilities=capabilities)

    async def new_session(self, **_):
        return acp.NewSessionResponse(session_id=uuid.uuid4().hex)

    async def cancel(self, session_id, **_):
        if session_id in self.turns:
            self.turns[session_id].set()

    async def prompt(self, session_id, prompt, **_):
        await self.cancel(session_id)
        cancelled = self.turns[session_id] = asyncio.Event()
        return acp.PromptResponse(stop_reason=await self.run_turn(session_id, prompt, cancelled))

    async def run_turn(self, session_id, prompt, cancelled):
        def send(update):
            return self.conn.session_update(session_id=session_id, update=update)

        def say(text):
            return send(schema.AgentMessageChunk(content=schema.TextContentBlock(text=text)))

        text = next((block.text for block in prompt if block.type == "text"), "")
        if match := re.fullmatch(r"replay (\d+) (.+)", text):
            updates = [
                acp.SessionNotification.model_validate(
                    {"sessionId": session_id, "update": json.loads(line)},
                    context=acp.WIRE_VALIDATION_CONTEXT,
                ).update
                for line in Path(match[2]).read_bytes().splitlines()
            ]
            for sent in range(int(match[1]) * len(updates)):
                if cancelled.is_set():
                    return "cancelled"
                await send(updates[sent % len(updates)])
                # A send yields only when the pipe is full, which would hide a cancel.
                if sent % 64 == 63:
                    await asyncio.sleep(0)
        elif match := re.fullmatch(r"read (\d+) ([1-9]\d*) (.+)", text):
            pending = iter(range(int(match[1])))

            async def worker():
                total = 0
                for _ in pending:
                    file = await self.conn.read_text_file(session_id=session_id, path=match[3])
                    total += len(file.content.encode())
                return total

            await say(str(sum(await asyncio.gather(*(worker() for _ in range(int(match[2])))))))
        elif text == "ask":
            response = await self.conn.request_permission(
                session_id=session_id,
                tool_call=schema.ToolCallUpdate(tool_call_id="ask"),
                options=[
                    schema.PermissionOption(option_id="yes", name="Yes", kind="allow_once"),
                    schema.PermissionOption(option_id="no", name="No", kind="reject_once"),
                ],
            )
            await say(getattr(response.outcome, "option_id", "cancelled"))
            if cancelled.is_set():
                return "cancelled"
        elif text == "wait":
            await say("waiting")
            await cancelled.wait()
            return "cancelled"
        else:
            for block in prompt:
                await send(schema.AgentMessageChunk(content=block))
        return "end_turn"


class Client:
    def __init__(self, print_updates):
        self.print_updates = print_updates
        self.updates = 0
        self.text_bytes = 0
        self.files = {}

    async def session_update(self, update, **_):
        self.updates += 1
        if isinstance(update, schema.AgentMessageChunk) and update.content.type == "text":
            self.text_bytes += len(update.content.text.encode(errors="surrogatepass"))
        if self.print_updates:
            print(json.dumps(update.model_dump(by_alias=True, exclude_none=True, exclude_unset=True)))

    async def read_text_file(self, path, **_):
        if path not in self.files:
            self.files[path] = Path(path).read_bytes().decode()
        return acp.ReadTextFileResponse(content=self.files[path])

    async def request_permission(self, options, **_):
        if options:
            outcome = schema.AllowedOutcome(outcome="selected", option_id=options[0].option_id)
        else:
            outcome = schema.DeniedOutcome(outcome="cancelled")
        return acp.RequestPermissionResponse(outcome=outcome)


async def run_client(args):
    client = Client(args.print)
    async with acp.spawn_agent_process(client, *args.command, env=os.environ) as (conn, _):
        fs = schema.FileSystemCapabilities(read_text_file=True)
        await conn.initialize(protocol_version=1, client_capabilities=schema.ClientCapabilities(fs=fs))
        session_id = (await conn.new_session(cwd=os.getcwd(), mcp_servers=[])).session_id

        async def cancel():
            await asyncio.sleep(args.cancel_after / 1000)
            await conn.cancel(session_id=session_id)

        start = time.perf_counter()
        for _ in range(args.turns):
            timer = None if args.cancel_after is None else asyncio.create_task(cancel())
            response = await conn.prompt(session_id=session_id, prompt=[schema.TextContentBlock(text=args.prompt)])
            if timer:
                timer.cancel()
        summary = {
            "stopReason": response.stop_reason,
            "updates": client.updates,
            "textBytes": client.text_bytes,
            "seconds": time.perf_counter() - start,
        }
    print(json.dumps(summary, separators=(",", ":")))


def main():
    if sys.argv[1:] == ["agent"]:
        return asyncio.run(acp.run_agent(Agent()))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("role", choices=["client"])
    parser.add_argument("--print", action="store_true")
    parser.add_argument("--turns", type=int, default=1)
    parser.add_argument("--cancel-after", type=int)
    parser.add_argument("prompt")
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    args = parser.parse_args(sys.argv[1:split])
    args.command = sys.argv[split + 1 :]
    try:
        asyncio.run(run_client(args))
    except Exception as error:
        sys.exit(f"{type(error).__name__}: {error} {getattr(error, 'data', None)}")


if __name__ == "__main__":
    main()
