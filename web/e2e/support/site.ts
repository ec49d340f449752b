import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

export const TARGET = resolve(import.meta.dirname, "../../..", process.env.CARGO_TARGET_DIR ?? "target");
export const PASSWORD = "correct horse battery staple";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** The real server, with a folder and a clock of its own. */
export class Site {
  folder = mkdtempSync(join(tmpdir(), "gutguide-"));
  url = "http://127.0.0.1:0";

  constructor(env = {}, binary = join(TARGET, "debug/gutguide")) {
    this.env = env;
    this.binary = binary;
  }

  async start() {
    const env = {
      GUTGUIDE_ADMIN_PASSWORD: PASSWORD,
      GUTGUIDE_FETCH_MODELS: "off",
      GUTGUIDE_RATE_LIMITS: "off",
      GUTGUIDE_LOG_LEVEL: "warn",
      GUTGUIDE_TEST_CLOCK: join(this.folder, "clock"),
      ...this.env,
    };
    const args = ["serve", "--listen", this.url.replace("http://", "")];
    this.server = spawn(this.binary, args, { cwd: this.folder, env, stdio: ["ignore", "pipe", "inherit"] });
    for await (const line of createInterface(this.server.stdout)) {
      const url = /running at (\S+)/.exec(line)?.[1];
      if (url) return Object.assign(this, { url });
    }
    throw new Error("The server did not start");
  }

  /** Runs a command of the binary in the site's folder. */
  run(...args) {
    return execFileSync(this.binary, args, { cwd: this.folder, env: {}, encoding: "utf8" });
  }

  async stop() {
    if (this.server.kill("SIGKILL")) await once(this.server, "exit");
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }

  /** Puts the server's clock this far ahead of the real one. */
  setClock({ hours }) {
    writeFileSync(join(this.folder, "clock.new"), String(hours * 3600));
    renameSync(join(this.folder, "clock.new"), join(this.folder, "clock"));
  }
}
