/** The commands that put the server into an environment. Knows nothing of VS Code, so that it can be tested. */

import { homedir } from "node:os";
import path from "node:path";
import { asModule, type Command, type Places, pythonIn, run, type Runner } from "./programs";

const UV_PYTHON = "3.13";
const UV_SCRIPTS = "https://astral.sh/uv";
// Building one of these would need a C compiler, and would fail late and obscurely.
const WHEELS_ONLY = ["llvmlite", "numpy", "psutil"].map((name) => `--only-binary=${name}`);
const SIGNS_OF_NO_NETWORK = /ConnectionError|ProxyError|SSLError|timed out|error sending request|Failed to fetch/i;

export interface Installer {
  create(environment: string): Command;
  install(python: string, wheel: string): Command;
}

/** Runs a command under a title for the user. Where it fails, the error's message is what it printed. */
export type Step = (title: string, command: Command) => Promise<unknown>;

export function withPip(base: Command): Installer {
  const options = ["--disable-pip-version-check", "--no-input", ...WHEELS_ONLY];
  return {
    create: (environment) => [...base, "-I", "-m", "venv", environment],
    install: (python, wheel) => [python, "-I", "-m", "pip", "install", ...options, wheel],
  };
}

/** uv downloads a Python where there is none. */
export function withUv(uv: string): Installer {
  return {
    create: (environment) => [uv, "venv", "--no-project", "--python", UV_PYTHON, environment],
    install: (python, wheel) => [uv, "pip", "install", "--python", python, "--compile-bytecode", ...WHEELS_ONLY, wheel],
  };
}

export const ownUv = ({ storage }: Places) => path.join(storage, "uv", "uv");

export async function findUv(places: Places, runner: Runner = run): Promise<string | undefined> {
  for (const uv of ["uv", path.join(homedir(), ".local", "bin", "uv"), ownUv(places)]) {
    if ((await runner([uv, "--version"]).catch(() => "")).startsWith("uv ")) return uv;
  }
  return undefined;
}

/** uv's own installer, told to touch nothing but one folder. */
export function uvDownload(places: Places): Command {
  const folder = path.dirname(ownUv(places));
  if (places.platform !== "win32") {
    const script = `s=$(curl -LsSf ${UV_SCRIPTS}/install.sh) && UV_UNMANAGED_INSTALL="$1" sh -c "$s"`;
    return ["sh", "-c", script, "sh", folder];
  }
  // PowerShell takes typographic quotes for quotes too, and each is escaped by doubling.
  const quoted = `'${folder.replace(/['‘’‚‛]/g, "$&$&")}'`;
  const script = `$env:UV_UNMANAGED_INSTALL = ${quoted}; irm ${UV_SCRIPTS}/install.ps1 | iex`;
  return ["powershell", "-NoProfile", "-NonInteractive", "-ExecutionPolicy", "ByPass", "-Command", script];
}

/** `wheels` are the whole server, and the one for a system that llvmlite has no build for. */
export async function fill(
  environment: string,
  installer: Installer,
  wheels: readonly [whole: string, withoutLlvm: string],
  platform: NodeJS.Platform,
  step: Step,
): Promise<void> {
  const python = pythonIn(environment, platform);
  await step("Creating a Python environment", installer.create(environment));
  await step("Installing the server", installer.install(python, wheels[0])).catch((error: unknown) => {
    if (!/(for|requirement|Because) llvmlite/.test(String(error)) || SIGNS_OF_NO_NETWORK.test(String(error))) throw error;
    return step("Installing the server without LLVM", installer.install(python, wheels[1]));
  });
  await step("Trying the server", [...asModule(python), "--version"]);
}

/** For the user, from what a step printed. */
export function adviceOn(output: string): string {
  if (SIGNS_OF_NO_NETWORK.test(output)) return "A download failed; check the network and the proxy.";
  if (output.includes("ensurepip")) return "On Debian and Ubuntu, install the package python3-venv.";
  return output.trim().split("\n").at(-1) ?? "";
}
