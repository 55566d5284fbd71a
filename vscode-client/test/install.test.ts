import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test, type TestContext } from "node:test";
import { addEnvironment, removeOldEnvironments, workingEnvironment } from "../src/server/environments";
import { adviceOn, fill, uvDownload, withPip } from "../src/server/installers";
import { storageOf } from "../src/server/programs";

const NO_WHEEL = "ERROR: No matching distribution found for llvmlite<0.51,>=0.50";
const NO_NETWORK = `WARNING: Retrying after connection broken by 'NewConnectionError'\n${NO_WHEEL}`;

function scratch(context: TestContext): string {
  const folder = mkdtempSync(path.join(tmpdir(), "shaderlens it's "));
  context.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

const create = (environment: string) => Promise.resolve(environment).then((folder) => mkdirSync(folder));

test("the working server stays until a new one is complete", async (context) => {
  const folder = scratch(context);
  await addEnvironment(folder, create);
  const first = await workingEnvironment(folder);
  assert.ok(first);

  await new Promise((resolve) => setTimeout(resolve, 2)); // Names go by the millisecond.
  const cancelled = addEnvironment(folder, async (environment) => {
    await create(environment);
    assert.equal(await workingEnvironment(folder), first);
    throw new Error("cancelled");
  });
  await assert.rejects(cancelled, /cancelled/);
  assert.deepEqual(readdirSync(folder), [path.basename(first)]);

  await addEnvironment(folder, create);
  await removeOldEnvironments(folder);
  assert.notEqual(await workingEnvironment(folder), first);
  assert.equal(readdirSync(folder).length, 1);
});

async function installed(failure: string): Promise<string[]> {
  const lastWords: string[] = [];
  await fill("/env", withPip(["python3"]), ["whole", "without"], "linux", (_, command) => {
    lastWords.push(command.at(-1) ?? "");
    return command.includes("whole") ? Promise.reject(new Error(failure)) : Promise.resolve();
  });
  return lastWords;
}

test("where llvmlite has no wheel, the rest is installed", async () => {
  assert.deepEqual(await installed(NO_WHEEL), ["/env", "whole", "without", "--version"]);
  await assert.rejects(installed(NO_NETWORK));
});

test("only a network failure is blamed on the network", () => {
  assert.match(adviceOn(NO_NETWORK), /network/);
  assert.equal(adviceOn("Collecting numpy\nERROR: No space left on device\n"), "ERROR: No space left on device");
});

test("on Windows nothing is written under AppData, which the Store's Python would redirect", () => {
  assert.equal(storageOf("win32", "C:\\AppData\\storage", "C:\\extension"), "C:\\extension");
  assert.equal(storageOf("darwin", "/storage", "/extension"), "/storage");
});

test("uv's installer gets its folder, whatever is in the name", (context) => {
  const storage = scratch(context);
  assert.match(uvDownload({ storage, platform: "win32" }).at(-1) ?? "", /= '[^']*it''s [^']*uv'; irm /);
  if (process.platform === "win32") return;
  writeFileSync(path.join(storage, "curl"), `#!/bin/sh\necho 'echo "$UV_UNMANAGED_INSTALL"'\n`, { mode: 0o755 });
  const [, ...args] = uvDownload({ storage, platform: "linux" });
  writeFileSync(path.join(storage, "sh"), '#!/bin/sh\nexec /bin/sh "$@"\n', { mode: 0o755 });
  const printed = execFileSync("/bin/sh", args, { env: { PATH: storage }, encoding: "utf-8" });
  assert.equal(printed.trim(), path.join(storage, "uv"));
});
