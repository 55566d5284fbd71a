/** The virtual environments in the extension's storage. One is used only once its server has run. */

import { existsSync } from "node:fs";
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { version } from "../../package.json";

const READY = "ready";

// With the version in its name, an updated extension never runs its predecessor's server.
const PREFIX = `${version}-`;

async function namesIn(folder: string): Promise<string[]> {
  return (await readdir(folder).catch(() => [])).sort();
}

function remove(environment: string): Promise<void> {
  // On Windows another window's server may hold it. The next install tries again.
  return rm(environment, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
}

export async function workingEnvironment(folder: string): Promise<string | undefined> {
  const ours = (await namesIn(folder)).filter((name) => name.startsWith(PREFIX)).reverse();
  return ours.map((name) => path.join(folder, name)).find((found) => existsSync(path.join(found, READY)));
}

/** Has `fill` make a new one. If that fails, nothing has changed. */
export async function addEnvironment(folder: string, fill: (environment: string) => Promise<void>): Promise<void> {
  const environment = path.join(folder, PREFIX + Date.now().toString(36));
  await mkdir(folder, { recursive: true });
  try {
    await fill(environment);
    await writeFile(path.join(environment, READY), "");
  } catch (error) {
    await remove(environment);
    throw error;
  }
}

/** All but the working one, and any newer that another window is filling. */
export async function removeOldEnvironments(folder: string): Promise<void> {
  const working = path.basename((await workingEnvironment(folder)) ?? "");
  const old = (await namesIn(folder)).filter((name) => !name.startsWith(PREFIX) || name < working);
  await Promise.all(old.map((name) => remove(path.join(folder, name))));
}
