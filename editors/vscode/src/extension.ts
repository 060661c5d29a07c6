import * as vscode from "vscode";
import { failureRows, failuresMessage } from "./failureRows";
import { FindingPanel } from "./findingPanel";
import { hoverGalleries } from "./hoverGallery";
import { Interpreters } from "./interpreters";
import { ServerCommand } from "./protocol";
import { Server } from "./server";
import { targetRows } from "./targetRows";
import { type Row, Tree } from "./tree";

let running: Server | undefined;

/** mlassay tests what is on disk. */
async function saveSources(): Promise<void> {
  const unsaved = vscode.workspace.textDocuments.filter(({ isDirty, uri }) => {
    return isDirty && uri.scheme === "file" && /\.py$|\/pyproject\.toml$/.test(uri.path);
  });
  await Promise.all(unsaved.map((document) => Promise.resolve(document.save())));
}

/** VS Code gives no row to a button that is pressed while its tree refreshes. */
function onRow(act: (row: Row) => unknown): (row?: Row) => unknown {
  return (row) =>
    row ? act(row) : vscode.window.showWarningMessage("mlassay: the list was changing, so nothing ran. Press again.");
}

function registerCommands(server: Server, panel: FindingPanel, log: vscode.OutputChannel): vscode.Disposable[] {
  const { executeCommand, registerCommand } = vscode.commands;
  return [
    registerCommand("mlassay.testWorkspace", () => executeCommand(ServerCommand.test)),
    registerCommand("mlassay.testFile", () => {
      const file = vscode.window.activeTextEditor?.document.uri;
      return file && executeCommand(ServerCommand.test, file.toString());
    }),
    registerCommand(
      "mlassay.testItem",
      onRow(({ subject }) => executeCommand(ServerCommand.test, subject?.uri, subject?.name)),
    ),
    registerCommand(
      "mlassay.fixItem",
      onRow(({ findingId }) => executeCommand(ServerCommand.fix, findingId)),
    ),
    registerCommand("mlassay.cancelAll", () => executeCommand(ServerCommand.cancel)),
    registerCommand("mlassay.showFinding", (id: string) => {
      const finding = server.overview.findings.find((one) => one.id === id);
      return finding && panel.show(finding);
    }),
    registerCommand("mlassay.restart", () => server.update(true)),
    registerCommand("mlassay.showLog", () => {
      log.show();
    }),
  ];
}

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("mlassay", { log: true });
  const interpreters = new Interpreters(log);
  const server: Server = new Server(interpreters, log, {
    executeCommand: async (command, words, next): Promise<unknown> => {
      if (command === ServerCommand.test) await saveSources();
      return next(command, words);
    },
    provideHover: async (document, position, token, next) => {
      const hover = await next(document, position, token);
      hover?.contents.unshift(...hoverGalleries(server.overview.findings, document.uri, position));
      return hover;
    },
  });
  const targets = new Tree("mlassay.targets");
  const failures = new Tree("mlassay.failures");
  const panel = new FindingPanel(vscode.Uri.joinPath(context.extensionUri, "media"));
  const update = (): Promise<void> => server.update();

  context.subscriptions.push(
    log,
    interpreters,
    targets,
    failures,
    panel,
    ...registerCommands(server, panel, log),
    server.onDidChange((overview) => {
      targets.show(targetRows(overview));
      failures.show(failureRows(overview));
      failures.view.message = failuresMessage(overview);
      failures.view.badge = { value: overview.findings.length, tooltip: `Findings: ${overview.findings.length}` };
      panel.update(overview);
    }),
    interpreters.onDidChange(update),
    vscode.extensions.onDidChange(update),
    vscode.workspace.onDidGrantWorkspaceTrust(update),
    vscode.workspace.onDidChangeWorkspaceFolders(update),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("mlassay") && update()),
  );
  running = server;
  void update();
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}
