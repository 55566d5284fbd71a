/** The commands of the palette. Their names differ from the server's, which the client registers too. */

import * as vscode from "vscode";
import { showDisassembly } from "../compiled";
import { lastShader } from "../follow";
import { showIr } from "../hlsl/compile";
import { goToPartner, openBeside } from "../hlsl/partners";
import { OverviewPanel } from "../overview/panel";
import { runCommands } from "../running/commands";
import { Runs } from "../running/runs";
import type { Connection } from "../server/connection";
import { chooseHints, toggleHints } from "./hints";
import { Linkages } from "./linkage";
import { explainMessage, goToPix, pickTarget, showFlagCauses, showSpirv } from "./questions";

function shader(): vscode.TextEditor {
  const editor = lastShader();
  if (!editor) throw new Error("Open an LLVM IR file first.");
  return editor;
}

export function registerCommands(context: vscode.ExtensionContext, server: Connection): vscode.Disposable {
  const linkages = new Linkages(server, context.workspaceState);
  const overview = new OverviewPanel(context.extensionUri, server);
  const runs = new Runs(server);
  const commands: Record<string, (...args: never[]) => unknown> = {
    showOverview: () => overview.show(shader()),
    showFlagCauses: () => showFlagCauses(server, shader()),
    pickTarget: (uri: string, kind: string, line: number) => pickTarget(server, uri, kind, line),
    goToPix: () => goToPix(server, shader()),
    explainMessage: () => explainMessage(server),
    showDisassembly: (file?: vscode.Uri) => showDisassembly(server, file),
    showSpirv: () => showSpirv(server, shader()),
    checkLinkage: () => linkages.check(shader()),
    endLinkage: () => linkages.end(),
    showIr: () => showIr(server, false),
    showIrWith: () => showIr(server, true),
    goToPartner: () => goToPartner(server),
    openBeside,
    toggleHints: () => toggleHints(shader()),
    chooseHints: () => chooseHints(server),
    ...runCommands(server, runs, shader),
    restart: () => server.restart(),
    showLog: () => server.log.show(),
    installServer: () => server.install(),
  };
  const registered = Object.entries(commands).map(([name, command]) =>
    vscode.commands.registerCommand(`shaderlens.${name}`, async (...args: never[]) => {
      try {
        await command(...args);
      } catch (error) {
        // VS Code's own report of a failed command is a modal dialog.
        void vscode.window.showErrorMessage(error instanceof Error ? error.message : String(error));
      }
    }),
  );
  return vscode.Disposable.from(linkages, runs, overview.register(), ...registered);
}
