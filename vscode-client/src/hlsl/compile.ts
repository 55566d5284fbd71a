/** "Show IR": the server compiles the HLSL, and again at each save. */

import * as vscode from "vscode";
import { showLive } from "../live";
import type { Connection } from "../server/connection";

/** With `asks`, the user gives the arguments even if the server knows some. */
export async function showIr(server: Connection, asks: boolean): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) throw new Error("Open an HLSL file first.");
  if (!vscode.workspace.isTrusted) throw new Error("No compiler runs in a workspace that you have not trusted.");
  if (editor.document.isDirty && !(await editor.document.save())) return;
  const uri = editor.document.uri.toString();
  let result = await server.execute("compile", [uri, asks || null]);
  while ("question" in result) {
    const answer = await vscode.window.showInputBox({ ...result.question, ignoreFocusOut: true });
    if (answer === undefined) return;
    result = await server.execute("compile", [uri, answer]);
  }
  await showLive(result.uri, editor);
}
