/** The lines that belong together in a debug build and its source: they light up, and a command goes there. */

import * as vscode from "vscode";
import { columnBeside, columnOf } from "../columns";
import { cursorOf } from "../follow";
import { isShaderIr } from "../language";
import type { Highlight, Place } from "../protocol";
import type { Connection } from "../server/connection";

const SETTLE_MS = 60;

/** The lines of a source with unsaved edits are no longer those that were compiled. */
export function isCompiledText(document: vscode.TextDocument): boolean {
  return isShaderIr(document) || !document.isDirty;
}

function rangesIn({ document }: vscode.TextEditor, highlights: readonly Highlight[]): vscode.Range[] {
  return highlights
    .filter(({ uri }) => vscode.Uri.parse(uri).toString() === document.uri.toString() && isCompiledText(document))
    .flatMap(({ lines }) => lines.map(([first, last]) => new vscode.Range(first, 0, last, 0)));
}

export function highlightPartners(server: Connection): vscode.Disposable {
  const decoration = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("shaderlens.partnerBackground"),
    overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.rangeHighlightForeground"),
  });
  let timer: NodeJS.Timeout | undefined;
  let turn = 0;

  async function update(reveals: boolean): Promise<void> {
    const { activeTextEditor: active, visibleTextEditors: visible } = vscode.window;
    const own = ++turn;
    const isPaired = visible.length > 1 && visible.some(({ document }) => isShaderIr(document));
    const asks = active && isPaired && isCompiledText(active.document) && (await server.ready());
    const { highlights } = asks ? await server.execute("partners", cursorOf(active)) : { highlights: [] };
    for (const editor of own === turn ? visible : []) {
      const ranges = rangesIn(editor, highlights);
      editor.setDecorations(decoration, ranges);
      const isInView = ranges.some((range) => editor.visibleRanges.some((shown) => shown.intersection(range)));
      if (reveals && ranges[0] && !isInView && editor.document !== active?.document) {
        editor.revealRange(ranges[0], vscode.TextEditorRevealType.InCenter);
      }
    }
  }

  function schedule(reveals = false): void {
    clearTimeout(timer);
    timer = setTimeout(() => void update(reveals).catch((error: unknown) => server.log.error(String(error))), SETTLE_MS);
  }

  return vscode.Disposable.from(
    decoration,
    { dispose: () => clearTimeout(timer) },
    server.onDidChangeSources(() => schedule()),
    vscode.window.onDidChangeActiveTextEditor(() => schedule()),
    vscode.window.onDidChangeVisibleTextEditors(() => schedule()),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => schedule(textEditor === vscode.window.activeTextEditor)),
  );
}

/** Beside the current editor, so that both stay in view. */
export async function openBeside({ uri, range: { start } }: Place): Promise<void> {
  const address = vscode.Uri.parse(uri);
  const cursor = new vscode.Position(start.line, start.character);
  await vscode.window.showTextDocument(address, {
    viewColumn: columnOf(address.toString()) ?? columnBeside(vscode.window.activeTextEditor),
    selection: new vscode.Range(cursor, cursor),
  });
}

export async function goToPartner(server: Connection): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) throw new Error("Open a debug build or its HLSL first.");
  if (!isCompiledText(editor.document)) throw new Error("Save the file first: its lines have changed.");
  const { targets, reason } = await server.execute("partners", cursorOf(editor));
  const items = targets.map((place) => ({ ...place, label: place.label.replaceAll("$(", "\\$(") }));
  const chosen = items.length > 1 ? await vscode.window.showQuickPick(items, { placeHolder: "Go to" }) : items[0];
  if (chosen) await openBeside(chosen);
  else if (items.length === 0) void vscode.window.showInformationMessage(reason);
}
