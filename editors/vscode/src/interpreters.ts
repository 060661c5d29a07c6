import { homedir } from "node:os";
import * as path from "node:path";
import { PVSC_EXTENSION_ID, PythonExtension } from "@vscode/python-extension";
import * as vscode from "vscode";

/** The interpreters, in the form of the server's settings. An empty one leaves the choice to mlassay. */
export interface Selection {
  python: string;
  interpreters: Record<string, string>;
}

/** A setting that holds a path or the name of a command. A relative path starts from the folder. */
export function pathSetting(name: string, folder = vscode.workspace.workspaceFolders?.[0]): string {
  const value = vscode.workspace.getConfiguration("mlassay", folder).get<unknown>(name);
  const base = folder?.uri.fsPath ?? homedir();
  const text = (typeof value === "string" ? value.trim() : "")
    .replace(/^~(?=\/)/, homedir)
    .replace("${workspaceFolder}", () => base);
  return text.includes("/") ? path.resolve(base, text) : text;
}

/** Follows `mlassay.python`, or else what is selected in the Python extension. */
export class Interpreters implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private api?: PythonExtension;
  private listener?: vscode.Disposable;

  constructor(private readonly log: vscode.LogOutputChannel) {}

  async selection(): Promise<Selection> {
    await this.connect();
    const interpreters: Record<string, string> = {};
    for (const folder of vscode.workspace.workspaceFolders ?? []) {
      interpreters[folder.uri.toString()] = await this.of(folder);
    }
    return { python: vscode.workspace.workspaceFolders?.length ? "" : await this.of(undefined), interpreters };
  }

  dispose(): void {
    this.listener?.dispose();
    this.changed.dispose();
  }

  private async connect(): Promise<void> {
    if (this.api || !vscode.extensions.getExtension(PVSC_EXTENSION_ID)) return;
    try {
      const api = await PythonExtension.api();
      this.listener = api.environments.onDidChangeActiveEnvironmentPath(() => {
        this.changed.fire();
      });
      this.api = api;
    } catch (error) {
      this.log.warn(`The Python extension did not start, so its interpreter is not used: ${String(error)}`);
    }
  }

  private async of(folder: vscode.WorkspaceFolder | undefined): Promise<string> {
    const own = pathSetting("python", folder);
    if (own || !this.api) return own;
    const active = this.api.environments.getActiveEnvironmentPath(folder);
    // A bare `python` is what it gives while nothing is selected.
    if (!path.isAbsolute(active.path)) return "";
    const environment = await this.api.environments.resolveEnvironment(active).catch(() => undefined);
    return environment?.executable.uri?.fsPath ?? active.path;
  }
}
