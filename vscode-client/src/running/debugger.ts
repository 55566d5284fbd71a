/** F5 with no launch file, and the debug adapter's process. */

import * as vscode from "vscode";
import { cursorOf, lastShader } from "../follow";
import type { Connection } from "../server/connection";
import { currentPlaces } from "../server/places";
import { findServer, WORKING_DIRECTORY } from "../server/programs";

const TYPE = "shaderlens";

export function debugSession(): vscode.DebugSession | undefined {
  const session = vscode.debug.activeDebugSession;
  return session?.type === TYPE ? session : undefined;
}

export async function debug(server: Connection, editor: vscode.TextEditor, line = cursorOf(editor)[1]): Promise<void> {
  const { uri } = editor.document;
  const configuration = await server.execute("debug", [uri.toString(), "debug", line]);
  await vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(uri), configuration);
}

/** With nothing to stop at, a session would be over before it showed. */
function hasNothingToStopAt(): boolean {
  const isInShader = (breakpoint: vscode.Breakpoint) =>
    breakpoint instanceof vscode.SourceBreakpoint && /\.(ll|d3dasm|hlsli?|fxh?|us[fh])$/i.test(breakpoint.location.uri.path);
  return !vscode.debug.breakpoints.some((breakpoint) => breakpoint.enabled && isInShader(breakpoint));
}

export function registerDebugger(context: vscode.ExtensionContext, server: Connection): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.debug.registerDebugConfigurationProvider(TYPE, {
      async resolveDebugConfiguration(folder, given) {
        const defaults = { stopOnEntry: hasNothingToStopAt(), cwd: folder?.uri.fsPath };
        if (given.shaders) return { ...defaults, ...given };
        const editor = lastShader();
        if (!editor) throw new Error("Open a compiled shader first.");
        if (given.noDebug) return void vscode.commands.executeCommand("shaderlens.runShader");
        const [uri, line] = cursorOf(editor);
        return { ...defaults, ...(await server.execute("debug", [uri, "debug", line])), ...given };
      },
    }),
    vscode.debug.registerDebugAdapterDescriptorFactory(TYPE, {
      async createDebugAdapterDescriptor() {
        const found = await findServer(await currentPlaces(context));
        if (!found) throw new Error('The debugger needs the server. Run "shaderlens: Install Bundled Server".');
        const [command, ...args] = found;
        return new vscode.DebugAdapterExecutable(command, [...args, "debug"], { cwd: WORKING_DIRECTORY });
      },
    }),
  );
}
