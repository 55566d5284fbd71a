/** The shader overview's panel. It only passes data on; `page/` draws it. */

import { randomUUID } from "node:crypto";
import path from "node:path";
import * as vscode from "vscode";
import { columnBeside } from "../columns";
import { reveal } from "../commands/places";
import { cursorOf, follow, lastShader } from "../follow";
import type { FromPage, ToPage } from "../protocol";
import type { Connection } from "../server/connection";

const VIEW_TYPE = "shaderlens.overview";

function html(webview: vscode.Webview, folder: vscode.Uri): string {
  const address = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
  const nonce = randomUUID();
  const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <link rel="stylesheet" href="${address("overview.css")}">
  </head>
  <body><main></main><script nonce="${nonce}" src="${address("overview.js")}"></script></body>
</html>`;
}

export class OverviewPanel {
  private panel?: vscode.WebviewPanel;

  constructor(
    private readonly extension: vscode.Uri,
    private readonly server: Connection,
  ) {}

  /** Lets the panel come back after a reload. */
  register(): vscode.Disposable {
    return vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel: (panel) => Promise.resolve(panel).then(() => this.adopt(panel)),
    });
  }

  show(editor: vscode.TextEditor): void {
    const where = { viewColumn: columnBeside(editor), preserveFocus: true };
    if (this.panel) this.panel.reveal(this.panel.viewColumn, true);
    else this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, "Shader Overview", where));
  }

  private adopt(panel: vscode.WebviewPanel): void {
    const folder = vscode.Uri.joinPath(this.extension, "dist", "page");
    this.panel = panel;
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [folder] };
    let following: vscode.Disposable | undefined;
    panel.webview.onDidReceiveMessage(async (message: FromPage) => {
      if (message.kind === "reveal") {
        await reveal(message.uri, new vscode.Range(message.line, 0, message.line, 0));
      } else {
        // The page loads afresh whenever its tab comes back into view.
        following?.dispose();
        following = follow(this.server, (token) => this.refresh(panel, token));
      }
    });
    panel.onDidDispose(() => {
      following?.dispose();
      this.panel = undefined;
    });
    panel.webview.html = html(panel.webview, folder);
  }

  private async refresh(panel: vscode.WebviewPanel, token: vscode.CancellationToken): Promise<void> {
    const editor = lastShader();
    if (!editor || !panel.visible) return;
    const [uri, line] = cursorOf(editor);
    const file = path.posix.basename(editor.document.uri.path);
    const overview = (await this.server.ready()) ? await this.server.execute("overview", [uri, line], token) : null;
    if (token.isCancellationRequested) return;
    await panel.webview.postMessage({ uri, file, line, overview } satisfies ToPage);
  }
}
