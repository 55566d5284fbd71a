import * as vscode from "vscode";

const THREAD = /^\s*\(?(\d+)(?:[\s,]+(\d+))?(?:[\s,]+(\d+))?\)?\s*$/;

export async function askForThread(): Promise<number[] | undefined> {
  const answer = await vscode.window.showInputBox({
    prompt: "The dispatch thread, pixel or vertex whose values are shown",
    placeHolder: "x, y, z",
    validateInput: (text) => (THREAD.test(text) ? undefined : "Give up to three whole numbers."),
  });
  const found = THREAD.exec(answer ?? "");
  return found ? [1, 2, 3].map((axis) => Number(found[axis] ?? 0)) : undefined;
}
