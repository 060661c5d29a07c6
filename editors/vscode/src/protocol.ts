// What the server adds to the Language Server Protocol. src/lsp/overview.cpp is the other side.

import type { Range } from "vscode-languageclient/node";

export const OVERVIEW_VERSION = 1;

export const ServerCommand = { test: "mlassay.test", cancel: "mlassay.cancel", fix: "mlassay.fix" } as const;

/** A file, or a function in one. */
export interface Subject {
  uri: string;
  name: string;
}

export interface Target extends Subject {
  /** Null while its first line is being edited. */
  range: Range | null;
  testable: boolean;
  state: "untested" | "running" | "passed" | "failed" | "blocked" | "skipped";
  outcome: string;
  reason: string;
}

/** A realistic input that a finding rests on. */
export interface Trigger {
  name: string;
  uri: string | null;
  /** A `data:` address, where the file went with the run. */
  preview: string;
  text: string;
  verdict: string;
  answer: string;
  credit: string;
}

export interface Finding {
  id: string;
  uri: string;
  range: Range;
  target: Subject;
  kind: string;
  severity: "error" | "warning" | "note";
  title: string;
  message: string;
  stale: boolean;
  details: { label: string; text: string; isCode: boolean }[];
  triggers: Trigger[];
  diff: string;
  canFix: boolean;
  advice: string[];
}

export interface Overview {
  version: number;
  scanning: boolean;
  testing: boolean;
  targets: Target[];
  findings: Finding[];
  /** The number of findings whose line has been edited. */
  withdrawn: number;
  /** The projects that can't be scanned. */
  failures: { uri: string; reason: string }[];
}

export const NOTHING: Overview = {
  version: OVERVIEW_VERSION,
  scanning: true,
  testing: false,
  targets: [],
  findings: [],
  withdrawn: 0,
  failures: [],
};

export function mediumOf({ uri, preview }: Trigger): "picture" | "sound" | undefined {
  if (preview.startsWith("data:image/") || /\.(jpe?g|png|gif|webp|bmp|ico)$/i.test(uri ?? "")) return "picture";
  if (preview.startsWith("data:audio/") || /\.(wav|flac|mp3|ogg|opus|webm)$/i.test(uri ?? "")) return "sound";
  return undefined;
}
