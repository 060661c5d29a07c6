import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  LanguageClient,
  type Middleware,
  RevealOutputChannelOn,
  State,
} from "vscode-languageclient/node";
import { findExecutable } from "./executable";
import type { Interpreters } from "./interpreters";
import { NOTHING, type Overview, OVERVIEW_VERSION } from "./protocol";

type Status = "untrusted" | "starting" | "running" | "missing" | "stopped";

// Every keystroke may change the overview, so it is fetched in the pauses.
const PAUSE_MILLISECONDS = 250;

/** Runs `mlassay lsp` for as long as the workspace is trusted, and keeps its overview. */
export class Server {
  overview = NOTHING;
  private readonly changed = new vscode.EventEmitter<Overview>();
  readonly onDidChange = this.changed.event;
  private client?: LanguageClient;
  private executable = "";
  private problem = "";
  private settings: object = {};
  private turn = Promise.resolve();
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly interpreters: Interpreters,
    private readonly log: vscode.LogOutputChannel,
    private readonly middleware: Middleware,
  ) {}

  /** Brings the server in line with the settings. Its findings are kept, unless it must restart. */
  update(restart = false): Promise<void> {
    this.turn = this.turn
      .then(() => this.align(restart))
      .catch((error: unknown) => {
        this.report("stopped", `${this.executable} did not start as mlassay's server: ${String(error)}`);
      });
    return this.turn;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    clearTimeout(this.timer);
    this.show(NOTHING);
    await client?.dispose().catch(() => undefined); // one that never started can't be stopped
  }

  private async align(restart: boolean): Promise<void> {
    if (!vscode.workspace.isTrusted) {
      setStatus("untrusted");
      this.log.info("The workspace is not trusted, so nothing is started.");
      return;
    }
    if (!this.client) setStatus("starting");
    if (restart) this.problem = "";
    const selection = await this.interpreters.selection();
    this.settings = { ...selection, arguments: vscode.workspace.getConfiguration("mlassay").get("arguments") };
    const found = findExecutable(selection);
    if ("problem" in found) {
      await this.stop();
      this.report("missing", found.problem);
    } else if (!restart && found.path === this.executable && this.client?.isRunning()) {
      await this.client.sendNotification(DidChangeConfigurationNotification.type, {
        settings: { mlassay: this.settings },
      });
    } else {
      await this.stop();
      await this.start(found.path);
    }
    this.log.info(`Settings: ${JSON.stringify(this.settings)}`);
  }

  private async start(executable: string): Promise<void> {
    this.executable = executable;
    this.log.info(`Starting ${executable} lsp`);
    const client = new LanguageClient(
      "mlassay",
      { command: executable, args: ["lsp"] },
      {
        documentSelector: [
          { scheme: "file", language: "python" },
          { scheme: "file", pattern: "**/pyproject.toml" },
        ],
        initializationOptions: () => this.settings,
        initializationFailedHandler: () => false,
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        middleware: this.middleware,
      },
    );
    client.registerFeature({
      fillClientCapabilities: (capabilities) => {
        capabilities.experimental = { mlassayOverview: true };
      },
      initialize: () => undefined,
      getState: () => ({ kind: "static" }),
      clear: () => undefined,
    });
    client.onNotification("mlassay/overviewChanged", () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.fetchOverview(client), PAUSE_MILLISECONDS);
    });
    client.onDidChangeState(({ newState }) => {
      if (client !== this.client) return;
      if (newState !== State.Running) this.show(NOTHING);
      setStatus(newState === State.Running ? "running" : newState === State.Starting ? "starting" : "stopped");
    });
    this.client = client;
    await client.start();
    this.problem = "";
  }

  private async fetchOverview(client: LanguageClient): Promise<void> {
    try {
      const overview = await client.sendRequest<Overview>("mlassay/overview");
      if (client !== this.client) return;
      if (overview.version === OVERVIEW_VERSION) this.show(overview);
      else this.report("stopped", `${this.executable} and this extension are of different versions: update both.`);
    } catch (error) {
      this.log.warn(`The side bar was not updated: ${String(error)}`);
    }
  }

  private show(overview: Overview): void {
    this.overview = overview;
    void vscode.commands.executeCommand("setContext", "mlassay.scanning", overview.scanning);
    void vscode.commands.executeCommand("setContext", "mlassay.testing", overview.testing);
    this.changed.fire(overview);
  }

  /** Each problem is announced once. */
  private report(status: Status, problem: string): void {
    setStatus(status);
    if (problem === this.problem) return;
    this.problem = problem;
    this.log.error(problem);
    // A notification makes a link of what looks like one of Markdown.
    void vscode.window.showErrorMessage(problem.replaceAll("](", "] ("), "Set Path").then((choice) => {
      if (choice) void vscode.commands.executeCommand("workbench.action.openSettings", "mlassay.path");
    });
  }
}

function setStatus(status: Status): void {
  void vscode.commands.executeCommand("setContext", "mlassay.server", status);
}
