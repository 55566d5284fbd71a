/** Pairs of stages, which are checked on each edit until the user ends it. */

import * as vscode from "vscode";
import { isShaderIr } from "../language";
import { closeLive, showLive } from "../live";
import type { Connection } from "../server/connection";

const STORED = "linkedPairs.v1";
const MOST_NEIGHBOURS = 500;

interface Pair {
  files: [string, string];
  report: string;
}

/** The open shaders, then those in the same folder. */
async function otherShaders({ uri: own }: vscode.TextDocument): Promise<vscode.Uri[]> {
  const open = vscode.workspace.textDocuments.filter((other) => isShaderIr(other) && other.uri.scheme !== "git");
  const beside = new vscode.RelativePattern(vscode.Uri.joinPath(own, ".."), "*.ll");
  const near = own.scheme === "file" ? await vscode.workspace.findFiles(beside, null, MOST_NEIGHBOURS) : [];
  const byName = new Map([...open.map(({ uri }) => uri), ...near.sort()].map((uri) => [uri.toString(), uri]));
  byName.delete(own.toString());
  return [...byName.values()];
}

async function pickOtherStage(current: vscode.TextDocument): Promise<vscode.Uri | undefined> {
  const files = (await otherShaders(current)).map((uri) => ({ uri, label: vscode.workspace.asRelativePath(uri) }));
  const browse = { uri: undefined, label: "Browse…" };
  const chosen = await vscode.window.showQuickPick([...files, browse], { placeHolder: "The stage before or after" });
  return chosen === browse ? (await vscode.window.showOpenDialog({ openLabel: "Check Linkage" }))?.[0] : chosen?.uri;
}

function described({ files }: Pair): string {
  return files.map((uri) => vscode.workspace.asRelativePath(vscode.Uri.parse(uri))).join(" and ");
}

/** The workspace remembers the pairs, since the server forgets them when it stops. */
export class Linkages {
  private readonly item = vscode.window.createStatusBarItem("linkage", vscode.StatusBarAlignment.Right, 102);
  private readonly restoring: vscode.Disposable;

  constructor(
    private readonly server: Connection,
    private readonly state: vscode.Memento,
  ) {
    Object.assign(this.item, { name: "shaderlens: linkage", command: "shaderlens.endLinkage" });
    this.restoring = server.onDidStartOrStop((isRunning) => isRunning && this.restore());
  }

  async check(editor: vscode.TextEditor): Promise<void> {
    const other = await pickOtherStage(editor.document);
    if (!other) return;
    const files: Pair["files"] = [editor.document.uri.toString(), other.toString()];
    const { uri: report } = await this.server.execute("link", files);
    const others = this.pairs.filter((pair) => !pair.files.every((uri) => files.includes(uri)));
    await this.store([...others, { files, report }]);
    await showLive(report, editor);
  }

  async end(): Promise<void> {
    const items = this.pairs.map((pair) => ({ pair, label: described(pair) }));
    if (items.length === 0) throw new Error("No linkage is being checked.");
    const chosen = items.length === 1 ? items[0] : await vscode.window.showQuickPick(items, { placeHolder: "End" });
    if (!chosen) return;
    await this.store(items.filter((item) => item !== chosen).map(({ pair }) => pair));
    await closeLive(({ query }) => query === vscode.Uri.parse(chosen.pair.report).query);
    await this.server.execute("unlink", chosen.pair.files);
  }

  dispose(): void {
    this.item.dispose();
    this.restoring.dispose();
  }

  private get pairs(): Pair[] {
    return this.state.get(STORED, []);
  }

  private async store(pairs: Pair[]): Promise<void> {
    await this.state.update(STORED, pairs);
    this.item.text = `$(link) ${pairs.length === 1 ? "1 linked pair" : `${pairs.length} linked pairs`}`;
    this.item.tooltip = `${pairs.map(described).join("\n")}\nChecked on each edit. Click to end that.`;
    if (pairs.length > 0) this.item.show();
    else this.item.hide();
  }

  private async restore(): Promise<void> {
    const pairs = this.pairs;
    const linked = await Promise.allSettled(pairs.map(({ files }) => this.server.execute("link", files)));
    const failed = pairs.filter((_, index) => linked[index]?.status === "rejected");
    for (const pair of failed) this.server.log.warn(`${described(pair)} can no longer be linked.`);
    if (await this.server.ready()) await this.store(this.pairs.filter((pair) => !failed.includes(pair)));
  }
}
