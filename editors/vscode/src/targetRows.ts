// The tree of testable functions: files, their functions, and last what can't be tested and why.

import * as vscode from "vscode";
import type { Overview, Target } from "./protocol";
import { grouped, icon, rangeOf, type Row, shortPath } from "./tree";

const ICONS: Record<Target["state"], vscode.ThemeIcon> = {
  untested: icon("circle-large-outline"),
  running: icon("loading~spin"),
  passed: icon("pass", "testing.iconPassed"),
  failed: icon("error", "testing.iconFailed"),
  blocked: icon("circle-slash", "problemsWarningIcon.foreground"),
  skipped: icon("dash"),
};

function targetRow(target: Target): Row {
  const options = target.range ? { selection: rangeOf({ start: target.range.start, end: target.range.start }) } : {};
  return {
    id: `${target.uri}::${target.name}`,
    label: target.name || "Can't be read",
    description: target.testable ? target.outcome : target.reason,
    tooltip: target.reason,
    iconPath: ICONS[target.state],
    contextValue: target.testable ? "testable" : "",
    subject: target,
    command: { title: "Open", command: "vscode.open", arguments: [vscode.Uri.parse(target.uri), options] },
  };
}

function fileRows(targets: Target[], group: "listed" | "skipped"): Row[] {
  const lineOf = (target: Target): number => target.range?.start.line ?? Number.MAX_SAFE_INTEGER;
  return grouped(targets, (target) => target.uri).map(([uri, own]) => ({
    id: `${group} ${uri}`,
    label: shortPath(uri),
    resourceUri: vscode.Uri.parse(uri),
    iconPath: vscode.ThemeIcon.File,
    collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
    contextValue: group === "listed" ? "testable" : "",
    subject: { uri, name: "" },
    children: own.sort((one, other) => lineOf(one) - lineOf(other)).map(targetRow),
  }));
}

export function targetRows({ targets, failures }: Overview): Row[] {
  const rows: Row[] = failures.map(({ uri, reason }) => ({
    label: "Can't be scanned",
    description: reason,
    tooltip: `${shortPath(uri)}: ${reason}`,
    iconPath: ICONS.failed,
  }));
  const skipped = targets.filter((target) => target.state === "skipped");
  rows.push(
    ...fileRows(
      targets.filter((target) => target.state !== "skipped"),
      "listed",
    ),
  );
  if (skipped.length > 0) {
    rows.push({
      id: "skipped",
      label: "Not testable",
      description: String(skipped.length),
      collapsibleState: vscode.TreeItemCollapsibleState.Collapsed,
      children: fileRows(skipped, "skipped"),
    });
  }
  return rows;
}
