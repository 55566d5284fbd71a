/** The life of the language server's process, and the way to ask it something. */

import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  ExecuteCommandRequest,
  LanguageClient,
  type LanguageClientOptions,
  RevealOutputChannelOn,
  State,
  TextDocumentContentRefreshRequest,
} from "vscode-languageclient/node";
import { LANGUAGES } from "../language";
import type { Commands } from "../protocol";
import { removeOldEnvironments } from "./environments";
import { installServer } from "./install";
import { currentPlaces } from "./places";
import { environmentsOf, findServer, WORKING_DIRECTORY } from "./programs";
import { chosenSettings } from "./settings";

const settings = () => chosenSettings(vscode.workspace.getConfiguration("shaderlens"), vscode.workspace.isTrusted);

/** The extension does more with a click than the server can: a quick pick holds more than a row of buttons. */
const LENS_CLICKS: Record<string, (...args: unknown[]) => unknown> = {
  "shaderlens.jump": (...args) => vscode.commands.executeCommand("shaderlens.pickTarget", ...args),
  "shaderlens.run": (_uri, _kind, line) => vscode.commands.executeCommand("shaderlens.runShader", line),
  "shaderlens.debug": (_uri, _kind, line) => vscode.commands.executeCommand("shaderlens.debugShader", line),
};

/** Even a trusted workspace does not choose the compiler. */
function startOptions(): Record<string, unknown> {
  const users = (key: string) => vscode.workspace.getConfiguration("shaderlens.server").inspect(key)?.globalValue;
  return {
    trusted: vscode.workspace.isTrusted,
    compiler: users("compiler"),
    compilerArguments: users("compilerArguments"),
  };
}

export class Connection {
  readonly log = vscode.window.createOutputChannel("shaderlens", { log: true });
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly startedOrStopped = new vscode.EventEmitter<boolean>();
  private readonly documentChanged = new vscode.EventEmitter<string>();
  private readonly sourcesChanged = new vscode.EventEmitter<void>();
  /** Fires when answers may differ for the same text: the server started or stopped, or says so. */
  readonly onDidChange = this.changed.event;
  /** Tells whether it now runs. */
  readonly onDidStartOrStop = this.startedOrStopped.event;
  /** Gives the URI of a live document that has a new text. */
  readonly onDidChangeDocument = this.documentChanged.event;
  /** Fires when what the open debug builds say about their HLSL may differ. */
  readonly onDidChangeSources = this.sourcesChanged.event;
  private client?: LanguageClient;
  /** Starts and stops run one at a time. Undefined until the server is first needed. */
  private queue?: Promise<void>;

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(
      this.log,
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.queue && this.restart()),
      vscode.workspace.onDidChangeConfiguration(async (event) => {
        if (event.affectsConfiguration("shaderlens.server") && this.queue) await this.restart();
        else if (event.affectsConfiguration("shaderlens")) await this.sendSettings();
      }),
    );
  }

  /** Starts the server unless that has been tried, and tells whether it runs. */
  async ready(): Promise<boolean> {
    await (this.queue ?? this.restart());
    return this.client?.isRunning() ?? false;
  }

  async running(): Promise<LanguageClient> {
    if ((await this.ready()) && this.client) return this.client;
    throw new Error('The server is not running. Run "shaderlens: Restart Server".');
  }

  async execute<Name extends keyof Commands>(
    name: Name,
    args: Parameters<Commands[Name]>,
    token?: vscode.CancellationToken,
  ): Promise<ReturnType<Commands[Name]>> {
    const params = { command: `shaderlens.${name}`, arguments: args };
    const client = await this.running();
    return (await client.sendRequest(ExecuteCommandRequest.type, params, token)) as ReturnType<Commands[Name]>;
  }

  restart(): Promise<void> {
    this.queue = (this.queue ?? Promise.resolve())
      .then(() => this.stop())
      .then(() => this.start())
      .catch((error: unknown) => void this.reportFailure(error))
      .then(() => this.changed.fire());
    return this.queue;
  }

  async install(): Promise<void> {
    try {
      if (!(await installServer(this.context, this.log))) return;
      await this.restart();
      await removeOldEnvironments(environmentsOf((await currentPlaces(this.context)).storage));
    } catch (error) {
      void this.reportFailure(error);
    }
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // A server that hangs is killed by the client after the timeout, which also rejects.
    await client?.dispose().catch((error: unknown) => this.log.warn(String(error)));
  }

  private async start(): Promise<void> {
    const found = await findServer(await currentPlaces(this.context));
    if (!found) {
      void this.offerInstall();
      return;
    }
    const [command, ...args] = found;
    this.log.info(`Starting ${found.join(" ")} serve`);
    const server = { command, args: [...args, "serve"], options: { cwd: WORKING_DIRECTORY } };
    const client = (this.client = new LanguageClient("shaderlens", "shaderlens", server, this.clientOptions()));
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Starting) return;
      this.changed.fire();
      this.sourcesChanged.fire();
      this.startedOrStopped.fire(newState === State.Running);
    });
    // A feature is set up again after a crash, and last, so its handler replaces the library's own.
    client.registerFeature({
      initialize: () => this.listenTo(client),
      fillClientCapabilities: () => undefined,
      getState: () => ({ kind: "static" }),
      clear: () => undefined,
    });
    await client.start();
  }

  private listenTo(client: LanguageClient): void {
    client.onRequest(TextDocumentContentRefreshRequest.type, ({ uri }) => this.documentChanged.fire(uri));
    client.onNotification("$/shaderlens/refresh", () => this.changed.fire());
    client.onNotification("$/shaderlens/sourcesChanged", () => this.sourcesChanged.fire());
  }

  private clientOptions(): LanguageClientOptions {
    return {
      // No scheme is named, so that untitled buffers and versions from Git work too.
      documentSelector: LANGUAGES.map((language) => ({ language })),
      initializationOptions: () => ({ ...settings(), server: startOptions() }),
      outputChannel: this.log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      middleware: {
        workspace: { configuration: ({ items }) => items.map(settings) },
        executeCommand: (command, args, next): unknown =>
          command in LENS_CLICKS ? LENS_CLICKS[command]?.(...(args as unknown[])) : next(command, args),
      },
    };
  }

  private async sendSettings(): Promise<void> {
    await this.queue;
    if (!this.client?.isRunning()) return;
    await this.client.sendNotification(DidChangeConfigurationNotification.type, {
      settings: { shaderlens: settings() },
    });
  }

  private async offerInstall(): Promise<void> {
    const choice = await vscode.window.showInformationMessage(
      "shaderlens needs its language server. Install the bundled one? It goes into the extension's own " +
        "storage, and pip downloads its dependencies.",
      "Install",
      "Open Settings",
    );
    if (choice === "Install") await this.install();
    else if (choice) await openProgramSettings();
  }

  private async reportFailure(error: unknown): Promise<void> {
    const message = error instanceof Error ? error.message : String(error);
    this.log.error(message);
    const choice = await vscode.window.showErrorMessage(message, "Open Settings", "Show Log");
    if (choice === "Show Log") this.log.show();
    else if (choice) await openProgramSettings();
  }
}

function openProgramSettings(): Thenable<unknown> {
  return vscode.commands.executeCommand("workbench.action.openSettings", "shaderlens.server");
}
