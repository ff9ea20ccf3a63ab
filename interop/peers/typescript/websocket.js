// The official TypeScript SDK's WebSocket client and server, for the probe.
import { createServer } from "node:http";
import { createNodeHttpHandler, createNodeWebSocketUpgradeHandler } from "@agentclientprotocol/sdk/experimental/node";
import { AcpServer } from "@agentclientprotocol/sdk/experimental/server";
import { createWebSocketStream } from "@agentclientprotocol/sdk/experimental/ws-client";
import { WebSocket, WebSocketServer } from "ws";

export const dial = (url) => createWebSocketStream(url, { WebSocket });

export function serve(address, createAgent) {
  const [host, port] = address.split(":");
  const agents = new AcpServer({ createAgent });
  const server = createServer(createNodeHttpHandler(agents));
  server.on("upgrade", createNodeWebSocketUpgradeHandler(agents, new WebSocketServer({ noServer: true })));
  server.listen(Number(port), host, () => console.log(`ws://${host}:${server.address().port}/acp`));
}
