// Starts `rulepack lsp`. Every feature but highlighting is the server's.

import { type ExtensionContext, commands, env, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;
/** Restarts wait for each other, so that no server is left behind. */
let restarting: Promise<void> = Promise.resolve();

export async function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    commands.registerCommand("rulepack.restart", restart),
    workspace.onDidChangeConfiguration((change): void => {
      if (change.affectsConfiguration("rulepack")) {
        void restart();
      }
    }),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  const old = client;
  client = undefined;
  // A server that never started, or has died, cannot be stopped.
  await old?.dispose().catch((): void => undefined);
}

function restart(): Promise<void> {
  restarting = restarting.then(deactivate).then(start);
  return restarting;
}

async function start(): Promise<void> {
  const settings = workspace.getConfiguration("rulepack");
  const command = settings.get<string>("path", "rulepack");
  const chosen = settings.get<string>("language", "auto");
  const language = chosen === "auto" && env.language.startsWith("es") ? "es" : chosen;
  const args = [
    "lsp",
    ...(language === "auto" ? [] : [`--lang=${language}`]),
    ...settings.get<string[]>("rules", []).map((rules): string => `--rules=${rules}`),
  ];
  const documentSelector = [
    { scheme: "file", language: "rulepack-pbs" },
    { scheme: "file", language: "rulepack-rules" },
    { scheme: "file", pattern: "**/tests/**/*.txt" },
  ];
  client = new LanguageClient("rulepack", "rulepack", { command, args }, { documentSelector });
  try {
    await client.start();
  } catch {
    void offerSettings(command, language === "es");
  }
}

async function offerSettings(command: string, inSpanish: boolean): Promise<void> {
  const [message, button] = inSpanish
    ? [`No se puede ejecutar «${command}». Instala rulepack o indica su ruta en los ajustes.`, "Abrir los ajustes"]
    : [`Cannot run "${command}". Install rulepack, or give its path in the settings.`, "Open the settings"];
  if (await window.showErrorMessage(message, button)) {
    await commands.executeCommand("workbench.action.openSettings", "rulepack.path");
  }
}
