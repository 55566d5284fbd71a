/** The commands that ask the server about a shader. */

import * as vscode from "vscode";
import { WorkspaceSymbolRequest } from "vscode-languageclient/node";
import { cursorOf, lastShader } from "../follow";
import { showLive } from "../live";
import type { Connection } from "../server/connection";
import { pickPlace } from "./places";

const PIX_NAME = /^[r#]\d+$/i;

function withProgress<T>(title: string, work: () => Promise<T>): Thenable<T> {
  return vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title }, work);
}

export async function pickTarget(server: Connection, uri: string, kind: string, line: number): Promise<void> {
  await pickPlace(await server.execute("targets", [uri, kind, line]), "There is nothing to go to from this lens.");
}

export async function showFlagCauses(server: Connection, editor: vscode.TextEditor): Promise<void> {
  await pickPlace(await server.execute("causes", cursorOf(editor)), "Nothing in this module sets a shader flag.");
}

export async function goToPix(server: Connection, { document }: vscode.TextEditor): Promise<void> {
  const typed = await vscode.window.showInputBox({
    prompt: "A PIX register such as r17, or an instruction number such as #120",
    validateInput: (text) => (PIX_NAME.test(text.trim()) ? undefined : "Type r or #, then a number."),
  });
  if (!typed) return;
  const [query, uri] = [typed.trim().toLowerCase(), document.uri.toString()];
  const symbols = await (await server.running()).sendRequest(WorkspaceSymbolRequest.type, { query });
  const places = (symbols ?? []).flatMap(({ name, location }) =>
    location.uri === uri && "range" in location && name.startsWith(`${query}:`) ? [{ label: name, ...location }] : [],
  );
  await pickPlace(places, `This file has no ${query}.`);
}

export async function explainMessage(server: Connection): Promise<void> {
  const shader = lastShader();
  // An input box holds one line, so a message that is accepted as offered is sent as it was copied.
  const copied = await vscode.env.clipboard.readText();
  const offered = copied.trim().replace(/\s+/g, " ");
  const typed = await vscode.window.showInputBox({
    prompt: "Paste the validator's message, a flag mask or a rule's name",
    value: offered,
    ignoreFocusOut: true,
  });
  if (!typed) return;
  const about = shader?.document.uri.toString() ?? null;
  const { uri, places } = await server.execute("explain", [typed === offered ? copied : typed, about]);
  await showLive(uri, shader);
  if (places.length > 0) await pickPlace(places, "");
}

export async function showSpirv(server: Connection, editor: vscode.TextEditor): Promise<void> {
  const { uri } = await withProgress("Generating SPIR-V", () => server.execute("spirv", cursorOf(editor)));
  await showLive(uri, editor);
}
