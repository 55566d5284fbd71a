/** The commands that run and debug. A lens gives them a line; otherwise the cursor's counts. */

import type * as vscode from "vscode";
import type { Connection } from "../server/connection";
import { debug, debugSession } from "./debugger";
import type { Runs } from "./runs";
import { askForThread } from "./thread";

export function runCommands(server: Connection, runs: Runs, shader: () => vscode.TextEditor) {
  const lineOf = (argument: unknown) => (typeof argument === "number" ? argument : undefined);
  return {
    runShader: (line?: unknown) => runs.run(shader(), lineOf(line)),
    debugShader: (line?: unknown) => debug(server, shader(), lineOf(line)),
    async chooseThread() {
      const [thread, session] = [await askForThread(), debugSession()];
      if (thread) await (session ? session.customRequest("shaderlens/thread", { thread }) : runs.watch(shader(), thread));
    },
    switchView: () => debugSession()?.customRequest("shaderlens/view", {}),
    editInputs: () => runs.editInputs(shader()),
    stopRun: () => runs.stop(shader()),
  };
}
