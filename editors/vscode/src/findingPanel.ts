import * as vscode from "vscode";
import { findingPage } from "./findingPage";
import type { Finding, Overview } from "./protocol";
import { rangeOf, shortPath } from "./tree";

/** Shows one finding at a time, beside its code. */
export class FindingPanel implements vscode.Disposable {
  private panel?: vscode.WebviewPanel;
  private id = "";

  constructor(private readonly media: vscode.Uri) {}

  async show(finding: Finding): Promise<void> {
    const viewColumn = vscode.ViewColumn.One;
    await vscode.window.showTextDocument(vscode.Uri.parse(finding.uri), {
      selection: rangeOf(finding.range),
      viewColumn,
    });
    if (!this.panel) {
      this.panel = vscode.window.createWebviewPanel("mlassay.finding", "Finding", {
        viewColumn: vscode.ViewColumn.Beside,
        preserveFocus: true,
      });
      this.panel.onDidDispose(() => (this.panel = undefined));
    }
    this.id = finding.id;
    this.render(finding);
    this.panel.reveal(undefined, true);
  }

  update({ findings }: Overview): void {
    this.render(findings.find((finding) => finding.id === this.id));
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private render(finding: Finding | undefined): void {
    if (!this.panel) return;
    const { webview } = this.panel;
    const folders = new Set(
      finding?.triggers.flatMap(({ uri }) =>
        uri ? [vscode.Uri.joinPath(vscode.Uri.parse(uri), "..").toString()] : [],
      ),
    );
    webview.options = { localResourceRoots: [this.media, ...[...folders].map((folder) => vscode.Uri.parse(folder))] };
    if (finding) this.panel.title = `mlassay: ${finding.kind}`;
    webview.html = findingPage(finding, {
      place: finding ? `${shortPath(finding.uri)}:${finding.range.start.line + 1}` : "",
      origin: webview.cspSource,
      stylesheet: webview.asWebviewUri(vscode.Uri.joinPath(this.media, "finding.css")).toString(),
      addressOf: (uri) => webview.asWebviewUri(vscode.Uri.parse(uri)).toString(),
    });
  }
}
