/** Gathers what VS Code knows about where programs are. */

import * as vscode from "vscode";
import { workingEnvironment } from "./environments";
import { environmentsOf, expandPath, type Places, storageOf } from "./programs";
import { chosenValue } from "./settings";

interface PythonExtension {
  environments: {
    getActiveEnvironmentPath(): unknown;
    resolveEnvironment(path: unknown): Promise<{ executable: { uri?: vscode.Uri } } | undefined>;
  };
}

async function selectedPython(): Promise<string | undefined> {
  const extension = vscode.extensions.getExtension<PythonExtension>("ms-python.python");
  if (!extension || !vscode.workspace.isTrusted) return undefined;
  const { environments } = await extension.activate();
  return (await environments.resolveEnvironment(environments.getActiveEnvironmentPath()))?.executable.uri?.fsPath;
}

function programSetting(key: string): string {
  const { isTrusted, workspaceFolders, getConfiguration } = vscode.workspace;
  const value = chosenValue(getConfiguration("shaderlens"), key, isTrusted);
  const workspace = isTrusted ? workspaceFolders?.[0]?.uri.fsPath : undefined;
  return typeof value === "string" ? expandPath(value, workspace) : "";
}

export async function currentPlaces(context: vscode.ExtensionContext): Promise<Places> {
  const storage = storageOf(process.platform, context.globalStorageUri.fsPath, context.extensionPath);
  return {
    serverSetting: programSetting("server.path"),
    pythonSetting: programSetting("server.python"),
    // Another extension's failure must not keep the server from starting.
    selectedPython: await selectedPython().catch(() => undefined),
    storage,
    ownEnvironment: await workingEnvironment(environmentsOf(storage)),
    platform: process.platform,
  };
}
