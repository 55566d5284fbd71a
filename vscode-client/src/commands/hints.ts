import * as vscode from "vscode";
import { lastShader } from "../follow";
import type { Connection } from "../server/connection";
import { SERVER_SETTINGS } from "../server/settings";

/** Hides or shows all hints, for this language alone. */
export async function toggleHints({ document }: vscode.TextEditor): Promise<void> {
  const editor = vscode.workspace.getConfiguration("editor", document);
  const shown = editor.get("inlayHints.enabled", "on").startsWith("on");
  await editor.update("inlayHints.enabled", shown ? "off" : "on", vscode.ConfigurationTarget.Global, true);
}

export async function chooseHints(server: Connection): Promise<void> {
  const inForce = await server.execute("hintSettings", [lastShader()?.document.uri.toString() ?? null]);
  const settings = vscode.workspace.getConfiguration("shaderlens");
  const items = SERVER_SETTINGS.filter(({ key }) => key.startsWith("hints.")).map(({ key, description }) => ({
    key,
    label: description.replaceAll("`", ""),
    picked: inForce[key] ?? false,
  }));
  const chosen = await vscode.window.showQuickPick(items, { canPickMany: true, title: "Hints" });
  if (!chosen) return;
  for (const { key, picked } of items.filter((item) => item.picked !== chosen.includes(item))) {
    // A workspace's value would hide a change to the user's.
    const forUser = settings.inspect(key)?.workspaceValue === undefined;
    await settings.update(key, !picked, forUser);
  }
}
