import * as vscode from "vscode";
import { type Finding, mediumOf } from "./protocol";
import { rangeOf } from "./tree";

const MOST_PICTURES = 4;
// VS Code cuts a hover's Markdown off at 100,000 characters.
const LONGEST_ADDRESS = 24_000;

function galleryOf(finding: Finding): vscode.MarkdownString {
  // The server's addresses hold nothing that Markdown would read.
  const pictures = finding.triggers
    .filter((trigger) => mediumOf(trigger) === "picture" && trigger.preview.length < LONGEST_ADDRESS)
    .slice(0, MOST_PICTURES)
    .map((trigger) => `![triggering picture](${trigger.uri ?? trigger.preview}|height=72)`);
  const id = encodeURIComponent(JSON.stringify([finding.id]))
    .replaceAll("(", "%28")
    .replaceAll(")", "%29");
  const markdown = new vscode.MarkdownString(
    `${pictures.join(" ")}\n\n[Show this finding](command:mlassay.showFinding?${id})`,
  );
  markdown.isTrusted = { enabledCommands: ["mlassay.showFinding"] };
  return markdown;
}

/** For each finding at the position: its first pictures, and a link to its page. */
export function hoverGalleries(
  findings: Finding[],
  file: vscode.Uri,
  position: vscode.Position,
): vscode.MarkdownString[] {
  return findings
    .filter(({ uri, range }) => vscode.Uri.parse(uri).fsPath === file.fsPath && rangeOf(range).contains(position))
    .map(galleryOf);
}
