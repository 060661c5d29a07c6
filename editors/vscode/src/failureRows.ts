// The tree of failures: functions, their findings, and the inputs that each rests on.

import * as vscode from "vscode";
import { type Finding, mediumOf, type Overview, type Trigger } from "./protocol";
import { grouped, icon, type Row, shortPath } from "./tree";

const ICONS: Record<Finding["severity"], vscode.ThemeIcon> = {
  error: icon("error", "problemsErrorIcon.foreground"),
  warning: icon("warning", "problemsWarningIcon.foreground"),
  note: icon("info", "problemsInfoIcon.foreground"),
};

function triggerRow(trigger: Trigger, showFinding: vscode.Command): Row {
  const medium = mediumOf(trigger);
  const address = vscode.Uri.parse(trigger.uri ?? trigger.preview);
  return {
    label: trigger.text || trigger.name,
    description: `${trigger.verdict}: ${trigger.answer}`,
    iconPath: medium === "picture" ? address : icon(medium === "sound" ? "unmute" : "quote"),
    command: medium && trigger.uri ? { title: "Open", command: "vscode.open", arguments: [address] } : showFinding,
  };
}

function findingRow(finding: Finding): Row {
  const command = { title: "Show", command: "mlassay.showFinding", arguments: [finding.id] };
  const place = ` in ${finding.target.name}`; // the row above says that
  const { Collapsed, None } = vscode.TreeItemCollapsibleState;
  return {
    id: finding.id,
    label: finding.title.endsWith(place) ? finding.title.slice(0, -place.length) : finding.title,
    description: `line ${finding.range.start.line + 1}${finding.stale ? ", edited since" : ""}`,
    tooltip: `${finding.kind}: ${finding.message}`,
    iconPath: ICONS[finding.severity],
    contextValue: finding.canFix ? "fixable" : "",
    findingId: finding.id,
    command,
    collapsibleState: finding.triggers.length > 0 ? Collapsed : None,
    children: finding.triggers.map((trigger) => triggerRow(trigger, command)),
  };
}

export function failureRows({ findings }: Overview): Row[] {
  return grouped(findings, ({ target }) => `${target.uri}::${target.name}`).map(([id, own]) => ({
    id,
    label: own[0].target.name,
    description: shortPath(own[0].target.uri),
    iconPath: icon("symbol-function"),
    contextValue: "testable",
    subject: own[0].target,
    collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
    children: own.map(findingRow),
  }));
}

/** An empty tree must not pass for a clean result. */
export function failuresMessage({ findings, targets, testing, withdrawn }: Overview): string | undefined {
  if (withdrawn === 1) return "1 finding is hidden because its line was edited. Test again to see if it is gone.";
  if (withdrawn > 1)
    return `${withdrawn} findings are hidden because their lines were edited. Test again to see if they are gone.`;
  if (findings.length > 0) return undefined;
  if (testing) return "Testing…";
  const testable = targets.filter((target) => target.testable);
  const passed = testable.filter((target) => target.state === "passed").length;
  return passed > 0
    ? `None in the ${passed} of ${testable.length} functions tested.`
    : "Nothing has been tested as it is now.";
}
