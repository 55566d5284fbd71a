/** Chooses the column for a view. */

import * as vscode from "vscode";

export function uriOf({ input }: vscode.Tab): vscode.Uri | undefined {
  return input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom ? input.uri : undefined;
}

/** Where the document already shows, so that a view beside it stays visible. */
export function columnOf(uri: string): vscode.ViewColumn | undefined {
  const { all, activeTabGroup } = vscode.window.tabGroups;
  return [activeTabGroup, ...all].find(({ tabs }) => tabs.some((tab) => uriOf(tab)?.toString() === uri))?.viewColumn;
}

/** The shader's neighbour, whichever column has the focus. A new one is made only beside a single column. */
export function columnBeside(shader: vscode.TextEditor | undefined): vscode.ViewColumn {
  const columns = vscode.window.tabGroups.all.map(({ viewColumn }) => viewColumn).sort();
  const own = columns.indexOf(shader?.viewColumn ?? vscode.ViewColumn.One);
  return columns[own + 1] ?? columns[own - 1] ?? vscode.ViewColumn.Beside;
}
