import { accessSync, constants, statSync } from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";
import { pathSetting, type Selection } from "./interpreters";

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** The executable, or why there is none and what to do about it. */
export function findExecutable(selection: Selection): { path: string } | { problem: string } {
  if (process.platform === "win32") return { problem: "mlassay needs Linux. On Windows, open the folder in WSL." };
  const onPath = (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  const named = pathSetting("path");
  if (named) {
    const found = (path.isAbsolute(named) ? [named] : onPath.map((folder) => path.join(folder, named))).find(isProgram);
    return found
      ? { path: found }
      : { problem: `The setting mlassay.path names ${named}, which is not an executable.` };
  }
  const pythons = [...Object.values(selection.interpreters), selection.python].filter((one) => path.isAbsolute(one));
  const folders = [
    ...pythons.flatMap((python) => [path.dirname(python), path.join(python, "bin")]),
    ...(vscode.workspace.workspaceFolders ?? []).map((folder) => path.join(folder.uri.fsPath, ".venv", "bin")),
    ...onPath,
  ];
  const found = folders.map((folder) => path.join(folder, "mlassay")).find(isProgram);
  if (found) return { path: found };
  return {
    problem:
      "The mlassay executable was not found beside the Python interpreter, in .venv or on PATH. " +
      "Install it into your environment with `pip install .` in its checkout, or set mlassay.path.",
  };
}
