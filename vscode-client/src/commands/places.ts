/** Takes the user to places that the server names. */

import * as vscode from "vscode";
import { columnOf } from "../columns";
import type { Place } from "../protocol";

export async function reveal(uri: string, selection: vscode.Range): Promise<void> {
  await vscode.window.showTextDocument(vscode.Uri.parse(uri), { viewColumn: columnOf(uri), selection });
}

/** Goes straight to a single place, and asks which of several. */
export async function pickPlace(places: readonly Place[], whenEmpty: string): Promise<void> {
  if (places.length === 0) {
    void vscode.window.showInformationMessage(whenEmpty);
    return;
  }
  const items = places.map((place) => ({
    ...place,
    // `$(name)` would be drawn as an icon.
    label: place.label.replaceAll("$(", "\\$("),
    description: /\bline \d/.test(place.label) ? "" : `line ${place.range.start.line + 1}`,
  }));
  const chosen = items.length === 1 ? items[0] : await vscode.window.showQuickPick(items, { placeHolder: "Go to" });
  if (!chosen) return;
  const { start, end } = chosen.range;
  await reveal(chosen.uri, new vscode.Range(start.line, start.character, end.line, end.character));
}
