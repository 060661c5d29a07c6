import * as vscode from "vscode";
import type { Range } from "vscode-languageclient/node";
import type { Subject } from "./protocol";

export interface Row extends Pick<vscode.TreeItem, keyof vscode.TreeItem> {
  children?: Row[];
  /** What its Test button tests. */
  subject?: Subject;
  findingId?: string;
}

/** A view of the side bar that shows the rows that it was last given. */
export class Tree implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly view: vscode.TreeView<Row>;
  private rows: Row[] = [];
  private shown = "";

  constructor(id: string) {
    this.view = vscode.window.createTreeView(id, { treeDataProvider: this });
  }

  show(rows: Row[]): void {
    // A refresh would swallow a click that is under way.
    const text = JSON.stringify(rows);
    if (text === this.shown) return;
    this.shown = text;
    this.rows = rows;
    this.changed.fire(undefined);
  }

  getTreeItem(row: Row): Row {
    return row;
  }

  getChildren(row?: Row): Row[] {
    return row ? (row.children ?? []) : this.rows;
  }

  dispose(): void {
    this.view.dispose();
    this.changed.dispose();
  }
}

export function icon(name: string, colour?: string): vscode.ThemeIcon {
  return new vscode.ThemeIcon(name, colour ? new vscode.ThemeColor(colour) : undefined);
}

export function shortPath(uri: string): string {
  return vscode.workspace.asRelativePath(vscode.Uri.parse(uri));
}

export function rangeOf({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export function grouped<Item>(items: Item[], keyOf: (item: Item) => string): [string, [Item, ...Item[]]][] {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return [...groups].sort(([one], [other]) => one.localeCompare(other));
}
