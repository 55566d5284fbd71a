import * as vscode from "vscode";
import { registerCommands } from "./commands";
import { replaceCompiledTabs } from "./compiled";
import { keepCursor } from "./cursor";
import { lastShader } from "./follow";
import { showSourceNotes } from "./hlsl/notes";
import { highlightPartners } from "./hlsl/partners";
import { isShaderIr, LANGUAGES, looksLikeIr } from "./language";
import { registerLiveDocuments } from "./live";
import { registerDebugger } from "./running/debugger";
import { Connection } from "./server/connection";
import { showStatus } from "./status";

let connection: Connection | undefined;

/** Text pasted into a new buffer has no file name to go by. */
async function recognisePaste(document: vscode.TextDocument, pasted: readonly { text: string }[]): Promise<void> {
  const isNew = document.isUntitled && document.languageId === "plaintext";
  if (isNew && pasted.some(({ text }) => looksLikeIr(text))) {
    await vscode.languages.setTextDocumentLanguage(document, LANGUAGES[0]);
  }
}

export function activate(context: vscode.ExtensionContext): void {
  const server = (connection = new Connection(context));
  // Plain text activates the extension too, and must not cost a Python process.
  const startFor = (document: vscode.TextDocument) => {
    if (isShaderIr(document)) void server.ready();
  };
  context.subscriptions.push(
    registerLiveDocuments(server),
    registerCommands(context, server),
    registerDebugger(context, server),
    showStatus(server),
    highlightPartners(server),
    showSourceNotes(server),
    replaceCompiledTabs(server),
    vscode.window.onDidChangeActiveTextEditor(lastShader),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => recognisePaste(document, contentChanges)),
    vscode.workspace.onDidChangeTextDocument(keepCursor),
    vscode.workspace.onDidOpenTextDocument(startFor),
  );
  for (const document of vscode.workspace.textDocuments) {
    startFor(document);
    // A quick paste comes before the extension is active.
    if (document.isUntitled) void recognisePaste(document, [{ text: document.getText() }]);
  }
}

export async function deactivate(): Promise<void> {
  await connection?.stop();
}
