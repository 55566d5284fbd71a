import assert from "node:assert/strict";
import { test } from "node:test";
import { chosenSettings, chosenValue } from "../src/server/settings";

test("only the server's settings that the user has set are sent", () => {
  const set: Record<string, unknown> = { "hints.registers": false, "check.pressureBudget": 0, "server.path": "x" };
  const configuration = {
    get: (key: string) => set[key] ?? "a default",
    inspect: (key: string) => ({ [key.startsWith("hints") ? "globalValue" : "workspaceValue"]: set[key] }),
  };
  assert.deepEqual(chosenSettings(configuration, true), { "hints.registers": false, "check.pressureBudget": 0 });
});

test("an untrusted workspace names no program, even where VS Code lets its value through", () => {
  const inspect = () => ({ globalValue: "mine", workspaceValue: "theirs" });
  for (const key of ["server.path", "server.python"]) {
    assert.equal(chosenValue({ get: () => "theirs", inspect }, key, false), "mine");
    assert.equal(chosenValue({ get: () => "theirs", inspect }, key, true), "theirs");
  }
});
