/** Finds the server, or a Python to install it with. Knows nothing of VS Code, so that it can be tested. */

import { execFile } from "node:child_process";
import { homedir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";

export type Command = readonly [program: string, ...args: string[]];

/** Gives the standard output, and rejects when the program fails or is missing. */
export type Runner = (command: Command) => Promise<string>;

export interface Places {
  readonly serverSetting?: string;
  readonly pythonSetting?: string;
  readonly selectedPython?: string;
  /** Where the extension keeps what it installs. */
  readonly storage: string;
  /** The virtual environment there, once there is one. */
  readonly ownEnvironment?: string;
  readonly platform: NodeJS.Platform;
}

const OLDEST_MINOR = 11;
const PRINT_VERSION = "import platform; print(platform.python_version())";

/** Never the workspace: Windows looks for programs in the working directory first. */
export const WORKING_DIRECTORY = homedir();

export async function run([program, ...args]: Command, signal = AbortSignal.timeout(60_000)): Promise<string> {
  const env = { ...process.env, PYTHONUTF8: "1" };
  const options = { cwd: WORKING_DIRECTORY, env, signal, windowsHide: true };
  return (await promisify(execFile)(program, args, options)).stdout;
}

/** A setting's program as a path. A bare name stays one, for the PATH to resolve. */
export function expandPath(setting: string, workspace = WORKING_DIRECTORY): string {
  const expanded = setting.replace(/^~(?=[\\/])/, () => homedir()).replace("${workspaceFolder}", () => workspace);
  return /[\\/]/.test(expanded) ? path.resolve(workspace, expanded) : expanded;
}

/** What the Microsoft Store's Python writes under AppData lands in a private copy that no other program sees. */
export function storageOf(platform: NodeJS.Platform, globalStorage: string, extension: string): string {
  return platform === "win32" ? extension : globalStorage;
}

export const environmentsOf = (storage: string) => path.join(storage, "servers");

export function pythonIn(environment: string, platform: NodeJS.Platform): string {
  return platform === "win32"
    ? path.win32.join(environment, "Scripts", "python.exe")
    : path.posix.join(environment, "bin", "python");
}

// -P keeps files in the working directory from being imported.
export const asModule = (python: string): Command => [python, "-P", "-m", "shaderlens_server"];

export class NoPython extends Error {}

function chosenPythons({ pythonSetting, selectedPython }: Places): string[] {
  return [pythonSetting, selectedPython].filter((python): python is string => Boolean(python));
}

async function isServer(command: Command, runner: Runner): Promise<boolean> {
  return (await runner([...command, "--version"]).catch(() => "")).startsWith("shaderlens ");
}

export async function findServer(places: Places, runner: Runner = run): Promise<Command | undefined> {
  if (places.serverSetting) {
    if (await isServer([places.serverSetting], runner)) return [places.serverSetting];
    throw new Error(`"${places.serverSetting}" does not run as shaderlens. Correct or clear shaderlens.server.path.`);
  }
  const own = places.ownEnvironment ? [pythonIn(places.ownEnvironment, places.platform)] : [];
  const candidates: Command[] = [["shaderlens"], ...[...chosenPythons(places), ...own].map(asModule)];
  for (const command of candidates) {
    if (await isServer(command, runner)) return command;
  }
  return undefined;
}

export async function findPython(places: Places, runner: Runner = run): Promise<Command> {
  const usual: Command[] =
    places.platform === "win32"
      ? [["py", "-3"], ["python"], ["python3"]]
      : [["python3"], ["python"], ["python3.14"], ["python3.13"], ["python3.12"], ["python3.11"]];
  let tooOld: string | undefined;
  for (const command of [...chosenPythons(places).map((python): Command => [python]), ...usual]) {
    const version = (await runner([...command, "-E", "-c", PRINT_VERSION]).catch(() => "")).trim();
    if (Number(/^3\.(\d+)/.exec(version)?.[1]) >= OLDEST_MINOR) return command;
    if (version) tooOld ??= `${command.join(" ")} is ${version}`;
  }
  throw new NoPython(`shaderlens needs Python 3.${OLDEST_MINOR} or later, but ${tooOld ?? "no Python was found"}.`);
}
