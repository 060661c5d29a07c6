#pragma once

#include <string>
#include <vector>

// Turns what IPython takes into plain Python.
namespace mlassay {

/// A line of the Python that a notebook stands for.
struct CodeLine {
    std::string text;
    int cell = 0;           // from 1, counting every cell
    int line = 0;           // in that cell; for one that was added, the line that follows it there
    std::string cut_off;    // what the cell has between the indentation and the text: more blanks, or `%time `
    bool is_added = false;  // the cell does not have it
    bool starts_statement = false;
    bool continues_statement = false;  // and so is no comment, even if it looks like one
};

/// A magic or a shell line becomes a statement that does nothing. A cell that is not Python has no lines.
std::vector<CodeLine> code_of_cell(int cell, const std::vector<std::string>& lines);

/// Joins the cells' lines into one module. Each definition of a name but the last gets a name of its own, as in
/// `Net__v1`, and is then bound to the written one.
std::vector<CodeLine> as_one_module(std::vector<CodeLine> lines);

/// The text for the cell, of a line that takes the place of this one or goes in before it.
std::string as_written(const CodeLine& place, const std::string& text, bool replaces_it);

}  // namespace mlassay
