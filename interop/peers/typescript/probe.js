// The probe (see ../README.md) on the official TypeScript SDK.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { Readable, Writable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { parseArgs } from "node:util";
import * as acp from "@agentclientprotocol/sdk";

const { agent: toAgent, client: toClient } = acp.methods;
const transport = (output, input) => acp.ndJsonStream(Writable.toWeb(output), Readable.toWeb(input));

async function runTurn(client, { sessionId, prompt }, signal) {
  const send = (update) => client.notify(toClient.session.update, { sessionId, update });
  const echo = (content) => send({ sessionUpdate: "agent_message_chunk", content });
  const say = (text) => echo({ type: "text", text });
  const text = prompt.find((block) => block.type === "text")?.text ?? "";
  let match;

  if ((match = /^replay (\d+) (.+)$/.exec(text))) {
    const lines = readFileSync(match[2], "utf8").split("\n");
    const updates = lines.filter(Boolean).map((line) => JSON.parse(line));
    let sent = 0;
    for (let pass = Number(match[1]); pass > 0; pass--) {
      for (const update of updates) {
        if (signal.aborted) return "cancelled";
        await send(update);
        // Writes can complete without a turn of the event loop, which would hide a cancel.
        if (++sent % 256 === 0) await setImmediate();
      }
    }
  } else if ((match = /^read (\d+) ([1-9]\d*) (.+)$/.exec(text))) {
    let left = Number(match[1]);
    let total = 0;
    const worker = async () => {
      while (left-- > 0) {
        const file = await client.request(toClient.fs.readTextFile, { sessionId, path: match[3] });
        total += Buffer.byteLength(file.content);
      }
    };
    await Promise.all(Array.from({ length: Number(match[2]) }, worker));
    await say(String(total));
  } else if (text === "ask") {
    const { outcome } = await client.request(toClient.session.requestPermission, {
      sessionId,
      toolCall: { toolCallId: "ask" },
      options: [
        { optionId: "yes", name: "Yes", kind: "allow_once" },
        { optionId: "no", name: "No", kind: "reject_once" },
      ],
    });
    await say(outcome.outcome === "selected" ? outcome.optionId : "cancelled");
    if (signal.aborted) return "cancelled";
  } else if (text === "wait") {
    const cancelled = new Promise((resolve) => signal.addEventListener("abort", resolve));
    await say("waiting");
    await cancelled;
    return "cancelled";
  } else {
    for (const block of prompt) await echo(block);
  }
  return "end_turn";
}

function agent() {
  const turns = new Map();
  return acp
    .agent({ name: "probe" })
    .onRequest(toAgent.initialize, () => ({
      protocolVersion: 1,
      agentCapabilities: { promptCapabilities: { image: true, embeddedContext: true } },
    }))
    .onRequest(toAgent.session.new, () => ({ sessionId: randomUUID() }))
    .onRequest(toAgent.session.prompt, async ({ client, params }) => {
      const turn = new AbortController();
      turns.get(params.sessionId)?.abort();
      turns.set(params.sessionId, turn);
      return { stopReason: await runTurn(client, params, turn.signal) };
    })
    .onNotification(toAgent.session.cancel, ({ params }) => turns.get(params.sessionId)?.abort());
}

async function client(args) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { print: { type: "boolean" }, turns: { type: "string" }, "cancel-after": { type: "string" } },
  });
  const [text, command, ...commandArgs] = positionals;
  const child = command.startsWith("ws://") ? null : spawn(command, commandArgs, { stdio: ["pipe", "pipe", "inherit"] });
  child?.on("error", fail);
  const stream = child ? transport(child.stdin, child.stdout) : (await import("./websocket.js")).dial(command);
  const files = new Map();
  let updates = 0;
  let textBytes = 0;

  const summary = await acp
    .client({ name: "probe" })
    .onNotification(toClient.session.update, ({ params: { update } }) => {
      updates++;
      if (update.sessionUpdate === "agent_message_chunk" && update.content.type === "text") {
        textBytes += Buffer.byteLength(update.content.text);
      }
      if (values.print) console.log(JSON.stringify(update));
    })
    .onRequest(toClient.fs.readTextFile, ({ params: { path } }) => {
      if (!files.has(path)) files.set(path, readFileSync(path, "utf8"));
      return { content: files.get(path) };
    })
    .onRequest(toClient.session.requestPermission, ({ params: { options: [first] } }) => ({
      outcome: first ? { outcome: "selected", optionId: first.optionId } : { outcome: "cancelled" },
    }))
    .connectWith(stream, async (peer) => {
      const clientCapabilities = { fs: { readTextFile: true } };
      await peer.request(toAgent.initialize, { protocolVersion: 1, clientCapabilities });
      const { sessionId } = await peer.request(toAgent.session.new, { cwd: process.cwd(), mcpServers: [] });
      const cancel = () => peer.notify(toAgent.session.cancel, { sessionId }).catch(fail);
      const start = performance.now();
      let stopReason;
      for (let turn = Number(values.turns ?? 1); turn > 0; turn--) {
        const timer = values["cancel-after"] && setTimeout(cancel, Number(values["cancel-after"]));
        ({ stopReason } = await peer.request(toAgent.session.prompt, { sessionId, prompt: [{ type: "text", text }] }));
        clearTimeout(timer);
      }
      return { stopReason, updates, textBytes, seconds: (performance.now() - start) / 1000 };
    });

  console.log(JSON.stringify(summary));
  child?.stdin.end();
  setTimeout(() => child?.kill("SIGKILL"), 2000).unref();
}

function fail(error) {
  console.error(String(error), error.data);
  process.exit(1);
}

const [role, ...args] = process.argv.slice(2);
if (role === "agent") agent().connect(transport(process.stdout, process.stdin)).closed.catch(fail);
else if (role === "serve") (await import("./websocket.js")).serve(args[0], agent);
else if (role === "client") client(args).catch(fail);
else fail("usage: probe agent | probe serve ADDRESS | probe client [OPTIONS] PROMPT -- AGENT_COMMAND...");
