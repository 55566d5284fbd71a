import { capabilities, contributes } from "../../package.json";

const PREFIX = "shaderlens.";
const RESTRICTED = capabilities.untrustedWorkspaces.restrictedConfigurations;
const LEVELS = ["globalValue", "workspaceValue", "workspaceFolderValue"] as const;

/** The part of `vscode.WorkspaceConfiguration` that is needed here. */
export interface Configuration {
  get(key: string): unknown;
  inspect(key: string): Partial<Record<(typeof LEVELS)[number], unknown>> | undefined;
}

/** The server's settings, without the prefix, each with its description. */
export const SERVER_SETTINGS = contributes.configuration
  .flatMap((group) => Object.entries(group.properties) as [string, { markdownDescription: string }][])
  .map(([key, { markdownDescription }]) => ({ key: key.slice(PREFIX.length), description: markdownDescription }))
  .filter(({ key }) => !/^(server|trace)\./.test(key));

/**
 * What the user has set, or undefined. VS Code withholds an untrusted workspace's restricted settings only where
 * they are spelled as one dotted key, so for those its merged value is not used.
 */
export function chosenValue(configuration: Configuration, key: string, isTrusted: boolean): unknown {
  const levels = configuration.inspect(key);
  if (!isTrusted && RESTRICTED.includes(PREFIX + key)) return levels?.globalValue;
  return LEVELS.some((level) => levels?.[level] !== undefined) ? configuration.get(key) : undefined;
}

/** Only what the user has set: a default that was sent would override shaderlens.toml. */
export function chosenSettings(configuration: Configuration, isTrusted: boolean): Record<string, unknown> {
  const values = SERVER_SETTINGS.map(({ key }) => [key, chosenValue(configuration, key, isTrusted)] as const);
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}
