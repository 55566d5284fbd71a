import assert from "node:assert/strict";
import { homedir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { expandPath, findPython, findServer, type Places, type Runner } from "../src/server/programs";

const LINUX: Places = { storage: "/", ownEnvironment: "/storage", platform: "linux" };
const WINDOWS: Places = { storage: "C:", ownEnvironment: "C:\\Users\\A B\\storage", platform: "win32" };
const SERVER = "shaderlens 0.1.0\n";

/** A machine on which only these programs exist, each with its output. */
function machine(outputs: Record<string, string>): Runner {
  return ([program]) => {
    const output = outputs[program];
    return output === undefined ? Promise.reject(new Error("ENOENT")) : Promise.resolve(output);
  };
}

test("the server comes from the setting, the PATH, the selected Python, then the extension's storage", async () => {
  const places = { ...LINUX, selectedPython: "/env/python" };
  const programs = ["shaderlens", "/env/python", "/storage/bin/python"];
  const having = (names: string[]) => machine(Object.fromEntries(names.map((name) => [name, SERVER])));
  assert.deepEqual(await findServer({ ...places, serverSetting: "/mine" }, having(["/mine", ...programs])), ["/mine"]);
  for (const [index, expected] of programs.entries()) {
    assert.equal((await findServer(places, having(programs.slice(index))))?.[0], expected);
  }
  assert.equal(await findServer(places, having([])), undefined);
});

test("a wrong setting is reported rather than passed over", async () => {
  const runner = machine({ "/usr/bin/git": "git version 2.39", shaderlens: SERVER });
  await assert.rejects(findServer({ ...LINUX, serverSetting: "/usr/bin/git" }, runner), /shaderlens\.server\.path/);
});

test("Windows has its own layout and its own launcher", async () => {
  const python = "C:\\Users\\A B\\storage\\Scripts\\python.exe";
  assert.deepEqual(await findServer(WINDOWS, machine({ [python]: SERVER })), [python, "-P", "-m", "shaderlens_server"]);
  assert.deepEqual(await findPython(WINDOWS, machine({ py: "3.12.1\r\n" })), ["py", "-3"]);
});

test("an old Python is passed over for a newer one", async () => {
  assert.deepEqual(await findPython(LINUX, machine({ python3: "3.9.2", "python3.11": "3.11.0" })), ["python3.11"]);
});

test("an old or missing Python gets advice", async () => {
  await assert.rejects(findPython(LINUX, machine({ python3: "3.10.4" })), /3\.11 or later, but python3 is 3\.10\.4/);
  await assert.rejects(findPython(LINUX, machine({ python: "2.7.18" })), /python is 2\.7\.18/);
  await assert.rejects(findPython(LINUX, machine({})), /no Python was found/);
});

test("paths in settings are expanded", () => {
  const workspace = path.resolve("/a$&b");
  assert.equal(expandPath("~/bin/x", workspace), path.join(homedir(), "bin", "x"));
  assert.equal(expandPath("${workspaceFolder}/x", workspace), path.join(workspace, "x"));
  assert.equal(expandPath(".venv/bin/x", workspace), path.join(workspace, ".venv", "bin", "x"));
  assert.equal(expandPath("python3", workspace), "python3");
  assert.equal(expandPath("", workspace), "");
});
