/** Lenses and hints on HLSL, from the debug builds that are open. They add to those of an HLSL extension. */

import * as vscode from "vscode";
import { isShaderIr } from "../language";
import type { Place, SourceNotes } from "../protocol";
import type { Connection } from "../server/connection";
import { isCompiledText } from "./partners";

const HLSL: vscode.DocumentSelector = [
  { language: "hlsl" },
  { language: "shaderlab" },
  { pattern: "**/*.{hlsl,hlsli,fx,fxh,usf,ush,compute}" },
];

function opening(place: Place): vscode.Command {
  // `$(name)` would be drawn as an icon.
  return { title: place.label.replaceAll("$(", "\\$("), command: "shaderlens.openBeside", arguments: [place] };
}

export function showSourceNotes(server: Connection): vscode.Disposable {
  async function notesIn(document: vscode.TextDocument): Promise<SourceNotes> {
    // HLSL alone must not cost a Python process.
    const asks = isCompiledText(document) && vscode.workspace.textDocuments.some(isShaderIr) && (await server.ready());
    return asks ? server.execute("sourceNotes", [document.uri.toString()]) : { lenses: [], notes: [] };
  }

  return vscode.Disposable.from(
    vscode.languages.registerCodeLensProvider(HLSL, {
      onDidChangeCodeLenses: server.onDidChangeSources,
      provideCodeLenses: async (document) =>
        (await notesIn(document)).lenses.map(
          (lens) => new vscode.CodeLens(new vscode.Range(lens.line, 0, lens.line, 0), opening(lens)),
        ),
    }),
    vscode.languages.registerInlayHintsProvider(HLSL, {
      onDidChangeInlayHints: server.onDidChangeSources,
      provideInlayHints: async (document, { start, end }) =>
        (await notesIn(document)).notes
          .filter(({ line }) => start.line <= line && line <= end.line)
          .map((note) => {
            const part = new vscode.InlayHintLabelPart(note.label);
            const hint = new vscode.InlayHint(document.lineAt(note.line).range.end, [part]);
            [part.tooltip, part.command, hint.paddingLeft] = [note.detail, opening(note), true];
            return hint;
          }),
    }),
  );
}
