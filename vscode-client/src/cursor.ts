/** Keeps the cursor in place when an edit such as Renumber replaces the text around it. */

import * as vscode from "vscode";
import { activeShader } from "./follow";

const MANY_LINES = 100;

/** VS Code joins a thousand edits or more into one, and then moves the cursor to its end. */
export function keepCursor({ document, contentChanges, reason }: vscode.TextDocumentChangeEvent): void {
  const editor = activeShader();
  if (editor?.document !== document || reason !== undefined) return;
  // The editor has not yet heard of the cursor's move.
  const { selection, visibleRanges } = editor;
  const swallowsCursor = ({ range }: vscode.TextDocumentContentChangeEvent) =>
    range.end.line - range.start.line > MANY_LINES && range.contains(selection) && selection.end.isBefore(range.end);
  if (!selection.isSingleLine || !contentChanges.some(swallowsCursor)) return;
  editor.selection = selection;
  editor.revealRange(visibleRanges[0] ?? selection);
}
