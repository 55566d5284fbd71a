/** Keeps a view in step with the shader that the user is in. */

import * as vscode from "vscode";
import { isShaderIr } from "./language";
import type { Connection } from "./server/connection";

const SETTLE_MS = 200;

export function activeShader(): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor && isShaderIr(editor.document) ? editor : undefined;
}

let last: vscode.TextEditor | undefined;

/** The active shader; or, while a report or the overview has the focus, the one that the user came from. */
export function lastShader(): vscode.TextEditor | undefined {
  const visible = vscode.window.visibleTextEditors.filter(({ document }) => isShaderIr(document));
  const earlier = visible.find((editor) => editor === last) ?? visible[0] ?? last;
  last = activeShader() ?? (earlier?.document.isClosed ? undefined : earlier);
  return last;
}

/** The URI and the line, as most of the server's commands take them. */
export function cursorOf(editor: vscode.TextEditor): [uri: string, line: number] {
  return [editor.document.uri.toString(), editor.selection.active.line];
}

/** Calls `refresh` once edits and cursor moves pause. Its token is cancelled when the next one begins. */
export function follow(
  server: Connection,
  refresh: (token: vscode.CancellationToken) => Promise<void>,
): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  let current = new vscode.CancellationTokenSource();

  function cancel(): void {
    clearTimeout(timer);
    current.cancel();
  }

  function schedule(): void {
    cancel();
    const { token } = (current = new vscode.CancellationTokenSource());
    timer = setTimeout(() => {
      refresh(token).catch((error: unknown) => {
        if (!token.isCancellationRequested) server.log.error(String(error));
      });
    }, SETTLE_MS);
  }

  function scheduleFor(document: vscode.TextDocument): void {
    if (isShaderIr(document)) schedule();
  }

  schedule();
  return vscode.Disposable.from(
    { dispose: cancel },
    server.onDidChange(schedule),
    vscode.window.onDidChangeActiveTextEditor(schedule),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => scheduleFor(textEditor.document)),
    vscode.workspace.onDidChangeTextDocument(({ document }) => scheduleFor(document)),
    // A change of language arrives as a close and an open.
    vscode.workspace.onDidOpenTextDocument(scheduleFor),
    vscode.workspace.onDidCloseTextDocument(scheduleFor),
  );
}
