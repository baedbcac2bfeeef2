// Starts one real server for all the tests, with the Python in $COINCHE_PYTHON or else the checkout's own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const VENV_PYTHON = process.platform === "win32" ? "../.venv/Scripts/python.exe" : "../.venv/bin/python";

async function portOf(server) {
  for await (const line of createInterface(server.stdout)) {
    const port = line.match(/^Coinche is at \S+:(\d+)$/)?.[1];
    if (port) return port;
  }
  throw new Error("The server stopped before it gave its address.");
}

export default async function serve({ provide }) {
  const folder = mkdtempSync(join(tmpdir(), "coinche-"));
  const command = ["-m", "coinche.cli", "serve", "--port", "0", "--database", `sqlite:///${folder}/coinche.db`];
  const server = spawn(process.env.COINCHE_PYTHON ?? VENV_PYTHON, command, { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(server, "close");
  provide("origin", `http://127.0.0.1:${await portOf(server)}`);
  server.stdout.resume();
  return async () => {
    server.kill();
    await ended;
    rmSync(folder, { recursive: true });
  };
}
