"""Writes notebooks as the usual editors save them. In a program, a line `# %%` starts a cell."""

import json

import nbformat
from program_files import read_program


def cells_of(name):
    return [cell.strip("\n") for cell in read_program(f"notebooks/{name}.txt").split("# %%\n")[1:]]


def marked(cells):
    """The cell and line of each `# bug`. The first cell is the title that `in_jupyter` adds."""
    return [
        (cell, line)
        for cell, text in enumerate(cells, 2)
        for line, code in enumerate(text.split("\n"), 1)
        if code.endswith("# bug")
    ]


def in_jupyter(cells):
    output = nbformat.v4.new_output("execute_result", {"text/plain": 'café ] "}', "application/json": [float("nan")]})
    notebook = nbformat.v4.new_notebook(metadata={"language_info": {"name": "python"}})
    notebook.cells = [nbformat.v4.new_markdown_cell("# A study\n\nclass of 2020")]
    notebook.cells += [nbformat.v4.new_code_cell(cell, outputs=[output]) for cell in cells]
    return nbformat.writes(notebook) + "\n"


def in_colab(cells):
    notebook = json.loads(in_jupyter(cells))
    listed = [dict(reversed(cell.items())) for cell in notebook["cells"]]
    whole = {"nbformat": 4, "nbformat_minor": 0, "metadata": {"colab": {"provenance": []}}, "cells": listed}
    return json.dumps(whole, indent=2).replace("<", "\\u003c")


def in_kaggle(cells):
    return json.dumps(nbformat.reads(in_jupyter(cells), 4), separators=(",", ":"))


def in_vs_code_on_windows(cells):
    notebook = json.loads(in_jupyter([cell.replace("\n", "\r\n") for cell in cells]))
    query = {"cell_type": "code", "metadata": {"vscode": {"languageId": "sql"}}, "source": ["SELECT * FROM (t"]}
    notebook["cells"].append(query)
    return "\ufeff" + json.dumps(notebook, indent=1, ensure_ascii=False).replace("\n", "\r\n")


EDITORS = [in_jupyter, in_colab, in_kaggle, in_vs_code_on_windows]


def write(project, name, cells, editor=in_jupyter):
    file = project.path / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(editor(cells).encode())
    return file


def places(findings):
    return sorted((finding["cell"], finding["line"]) for finding in findings)
