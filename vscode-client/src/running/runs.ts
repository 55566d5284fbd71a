/** Running a shader. The server keeps the run fresh, and shows it through hints, hovers and diagnostics. */

import * as vscode from "vscode";
import { cursorOf } from "../follow";
import { closeLive, showLive } from "../live";
import type { RunSummary } from "../protocol";
import type { Connection } from "../server/connection";

/** Cancelling it stops the run. */
async function whileRunning(ask: (token: vscode.CancellationToken) => Promise<RunSummary>): Promise<RunSummary | undefined> {
  const options = { location: vscode.ProgressLocation.Notification, title: "Running the shader", cancellable: true };
  return vscode.window.withProgress(options, (_, token) =>
    ask(token).catch((error: unknown) => {
      if (!token.isCancellationRequested) throw error;
      return undefined;
    }),
  );
}

export class Runs {
  private readonly item = vscode.window.createStatusBarItem("thread", vscode.StatusBarAlignment.Right, 103);
  private readonly started = new Map<string, RunSummary>();
  private readonly offered = new Set<string>();
  private readonly listening: vscode.Disposable;

  constructor(private readonly server: Connection) {
    const tooltip = "Choose the thread whose values are shown";
    Object.assign(this.item, { name: "shaderlens: thread", command: "shaderlens.chooseThread", tooltip });
    this.listening = vscode.Disposable.from(
      vscode.window.onDidChangeActiveTextEditor(() => this.showThread()),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.started.delete(uri.toString())),
      server.onDidStartOrStop(() => {
        this.started.clear();
        this.showThread();
      }),
    );
  }

  async run(editor: vscode.TextEditor, line = cursorOf(editor)[1]): Promise<void> {
    const uri = editor.document.uri.toString();
    const summary = await whileRunning((token) => this.server.execute("run", [uri, "run", line], token));
    if (!summary) return;
    await this.show(editor, summary);
    if (summary.canSaveInputs && !this.offered.has(uri)) {
      this.offered.add(uri);
      const message = "The shader ran on made-up inputs. Save them beside it, to edit them?";
      if (await vscode.window.showInformationMessage(message, "Save Inputs")) await this.editInputs(editor);
    }
  }

  async watch(editor: vscode.TextEditor, thread: number[]): Promise<void> {
    const [uri, line] = cursorOf(editor);
    const summary = await whileRunning(async (token) => {
      if (!this.started.has(uri)) await this.server.execute("run", [uri, "run", line], token);
      return this.server.execute("thread", [uri, thread], token);
    });
    if (summary) await this.show(editor, summary);
  }

  /** Opens the pipeline, which starts as the made-up one. */
  async editInputs({ document }: vscode.TextEditor): Promise<void> {
    const { uri, text } = await this.server.execute("inputs", [document.uri.toString()]);
    const [file, edit] = [vscode.Uri.parse(uri), new vscode.WorkspaceEdit()];
    if (text !== null) edit.createFile(file, { contents: Buffer.from(text), ignoreIfExists: true });
    await vscode.workspace.applyEdit(edit);
    await vscode.window.showTextDocument(file);
  }

  async stop({ document }: vscode.TextEditor): Promise<void> {
    const uri = document.uri.toString();
    const results = this.started.get(uri)?.uri;
    this.started.delete(uri);
    this.showThread();
    await this.server.execute("stop", [uri]);
    if (results) await closeLive(({ query }) => query === vscode.Uri.parse(results).query);
  }

  dispose(): void {
    this.item.dispose();
    this.listening.dispose();
  }

  private async show(editor: vscode.TextEditor, summary: RunSummary): Promise<void> {
    this.started.set(editor.document.uri.toString(), summary);
    this.showThread();
    await showLive(summary.uri, editor);
  }

  private showThread(): void {
    const summary = this.started.get(vscode.window.activeTextEditor?.document.uri.toString() ?? "");
    this.item.text = `$(play) ${summary?.thread ?? "no thread"}`;
    if (summary) this.item.show();
    else this.item.hide();
  }
}
