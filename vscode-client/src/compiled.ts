/** Shows a compiled shader as its text, in place of the notice that the file is binary. */

import { open } from "node:fs/promises";
import * as vscode from "vscode";
import type { Connection } from "./server/connection";
import { looksCompiled, SNIFFED_BYTES } from "./magic";

async function isCompiled(uri: vscode.Uri): Promise<boolean> {
  if (uri.scheme !== "file") return false;
  try {
    const file = await open(uri.fsPath);
    const { buffer, bytesRead } = await file.read({ length: SNIFFED_BYTES }).finally(() => file.close());
    return looksCompiled(buffer.subarray(0, bytesRead));
  } catch {
    return false; // The editor itself says that it cannot read the file.
  }
}

/** False if the server finds no shader in the file. */
async function show(server: Connection, file: vscode.Uri, options: vscode.TextDocumentShowOptions): Promise<boolean> {
  const live = await server.execute("disassemble", [file.toString()]);
  if (live) await vscode.window.showTextDocument(vscode.Uri.parse(live.uri), options);
  return live !== null;
}

/** Also for a C header, which stays open to edit. */
export async function showDisassembly(server: Connection, chosen: vscode.Uri | undefined): Promise<void> {
  const file = chosen ?? vscode.window.activeTextEditor?.document.uri ?? (await vscode.window.showOpenDialog())?.[0];
  if (file && !(await show(server, file, { preview: false }))) {
    throw new Error("This file is not a compiled shader, and holds no C array of one.");
  }
}

export function replaceCompiledTabs(server: Connection): vscode.Disposable {
  const asked = new WeakSet<vscode.Tab>();
  const replace = async (tab: vscode.Tab) => {
    if (!(tab.input instanceof vscode.TabInputText) || !tab.isActive || asked.has(tab)) return;
    asked.add(tab);
    const file = tab.input.uri;
    if (!(await isCompiled(file))) return;
    const { group } = tab;
    const options = { viewColumn: group.viewColumn, preview: tab.isPreview, preserveFocus: !group.isActive };
    if (!(await show(server, file, options))) return;
    const isBinary = ({ input }: vscode.Tab) => input instanceof vscode.TabInputText && input.uri.toString() === file.toString();
    // VS Code makes its groups and tabs anew at times, and then knows the old ones no more.
    const now = vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn === options.viewColumn);
    await vscode.window.tabGroups.close(now?.tabs.filter(isBinary) ?? [], true);
  };
  const look = () => {
    // A server that cannot start has told the user why.
    for (const { activeTab } of vscode.window.tabGroups.all) if (activeTab) replace(activeTab).catch(() => undefined);
  };
  look();
  const { onDidChangeTabs, onDidChangeTabGroups } = vscode.window.tabGroups;
  return vscode.Disposable.from(onDidChangeTabs(look), onDidChangeTabGroups(look));
}
