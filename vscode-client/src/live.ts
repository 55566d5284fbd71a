/** Read-only documents that the server writes and keeps fresh, shown beside the shader. */

import * as vscode from "vscode";
import { TextDocumentContentRequest } from "vscode-languageclient/node";
import { columnBeside, uriOf } from "./columns";
import type { Connection } from "./server/connection";

export const LIVE_SCHEME = "shaderlens";

const LINK_TO_LINE = /\[((?:\\.|[^\\[\]])*)\]\([^()\s]*#L\d+\)/g;

interface Written {
  bytes: Uint8Array;
  time: number;
}

const isMarkdown = (uri: vscode.Uri) => uri.path.endsWith(".md");

function refuse(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}

/** A file system, because VS Code restores its tabs after a reload, and not those of a content provider. */
class LiveFiles implements vscode.FileSystemProvider {
  private readonly changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  private readonly written = new Map<string, Promise<Written>>();
  readonly onDidChangeFile = this.changed.event;

  constructor(private readonly server: Connection) {}

  readonly createDirectory = refuse;
  readonly writeFile = refuse;
  readonly delete = refuse;
  readonly rename = refuse;
  readonly readDirectory = () => [];
  readonly watch = () => new vscode.Disposable(() => undefined);

  async stat(uri: vscode.Uri): Promise<vscode.FileStat> {
    const { bytes, time } = await this.fetch(uri);
    return { type: vscode.FileType.File, ctime: 0, mtime: time, size: bytes.length };
  }

  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    return (await this.fetch(uri)).bytes;
  }

  forget(uri: string): void {
    this.written.delete(uri);
  }

  /** One document, or all. */
  refresh(uris = [...this.written.keys()]): void {
    for (const uri of uris) this.forget(uri);
    this.changed.fire(uris.map((uri) => ({ type: vscode.FileChangeType.Changed, uri: vscode.Uri.parse(uri) })));
  }

  private fetch(uri: vscode.Uri): Promise<Written> {
    // VS Code and other extensions look for files beside an open one.
    if (!uri.query) throw vscode.FileSystemError.FileNotFound(uri);
    const written = this.written.get(uri.toString()) ?? this.ask(uri);
    this.written.set(uri.toString(), written);
    return written;
  }

  private async ask(uri: vscode.Uri): Promise<Written> {
    const { text } = await this.server
      .running()
      .then((client) => client.sendRequest(TextDocumentContentRequest.type, { uri: uri.toString() }))
      .catch((error: unknown) => ({ text: error instanceof Error ? error.message : String(error) }));
    // The preview follows no link to a file, and would show its address instead.
    return { bytes: Buffer.from(isMarkdown(uri) ? text.replace(LINK_TO_LINE, "$1") : text), time: Date.now() };
  }
}

export function registerLiveDocuments(server: Connection): vscode.Disposable {
  const files = new LiveFiles(server);
  return vscode.Disposable.from(
    vscode.workspace.registerFileSystemProvider(LIVE_SCHEME, files, { isReadonly: true, isCaseSensitive: true }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => files.forget(uri.toString())),
    server.onDidChangeDocument((uri) => files.refresh([uri])),
    server.onDidStartOrStop(() => files.refresh()),
  );
}

/** Beside the shader, without taking the focus. It replaces an earlier document of the same title. */
export async function showLive(address: string, shader: vscode.TextEditor | undefined): Promise<void> {
  const uri = vscode.Uri.parse(address);
  const options = { viewColumn: columnBeside(shader), preserveFocus: true, preview: false };
  if (isMarkdown(uri)) {
    // Until it has been idle or this has run, VS Code knows no preview, and would show the Markdown's source.
    await vscode.extensions.getExtension("vscode.markdown-language-features")?.activate();
    await vscode.commands.executeCommand("vscode.openWith", uri, "vscode.markdown.preview.editor", options);
  } else {
    await vscode.window.showTextDocument(uri, options);
  }
  await closeLive((other) => other.path === uri.path && other.query !== uri.query);
}

export async function closeLive(isMeant: (uri: vscode.Uri) => boolean): Promise<void> {
  const tabs = vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .filter((tab) => {
      const uri = uriOf(tab);
      return uri?.scheme === LIVE_SCHEME && isMeant(uri);
    });
  await vscode.window.tabGroups.close(tabs, true);
}
