/** Installs the wheel that the extension carries into a virtual environment of its own. */

import * as vscode from "vscode";
import { version } from "../../package.json";
import { addEnvironment } from "./environments";
import { adviceOn, fill, findUv, type Installer, ownUv, type Step, uvDownload, withPip, withUv } from "./installers";
import { currentPlaces } from "./places";
import { type Command, environmentsOf, findPython, NoPython, type Places, run } from "./programs";

const WHEEL = `shaderlens-${version}-py3-none-any.whl`;

/** The installer, and what must run to get it. Undefined if the user wants no download. */
async function chooseInstaller(places: Places): Promise<[Installer, Command?] | undefined> {
  try {
    return [withPip(await findPython(places))];
  } catch (error) {
    if (!(error instanceof NoPython)) throw error;
    const choice = await vscode.window.showWarningMessage(
      `${error.message} Download one with uv, from astral.sh? Nothing is added to your PATH. ` +
        "Or install one yourself, and name it in shaderlens.server.python.",
      "Download Python",
    );
    if (!choice) return undefined;
    const uv = await findUv(places);
    return uv ? [withUv(uv)] : [withUv(ownUv(places)), uvDownload(places)];
  }
}

/** Tells whether there is a new server. Until there is, the working one is left alone. */
export async function installServer(context: vscode.ExtensionContext, log: vscode.LogOutputChannel): Promise<boolean> {
  const places = await currentPlaces(context);
  const [installer, download] = (await chooseInstaller(places)) ?? [];
  if (!installer) return false;
  const wheel = (folder: string) => context.asAbsolutePath(`dist/wheel/${folder}/${WHEEL}`);
  const options = { location: vscode.ProgressLocation.Notification, title: "shaderlens", cancellable: true };

  return vscode.window.withProgress(options, async (progress, token) => {
    const stop = new AbortController();
    token.onCancellationRequested(() => stop.abort());
    let current = "";
    const step: Step = async (message, command) => {
      progress.report({ message: (current = message) });
      log.info(await run(command, stop.signal));
    };
    try {
      if (download) await step("Downloading uv", download);
      await addEnvironment(environmentsOf(places.storage), (environment) =>
        fill(environment, installer, [wheel("whole"), wheel("without-llvm")], places.platform, step),
      );
      return true;
    } catch (error) {
      if (token.isCancellationRequested) return false;
      const output = `${(error as { stdout?: string }).stdout ?? ""}\n${String(error)}`;
      log.error(output);
      throw new Error(`${current} failed. ${adviceOn(output)}`, { cause: error });
    }
  });
}
