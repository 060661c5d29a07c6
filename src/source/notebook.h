#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/edit.h"
#include "source/cell_code.h"

namespace mlassay {

/// A Jupyter notebook, as the Python module that its cells make. Lines are those of that module unless they say so.
class Notebook {
public:
    /// Throws `Error` with what is wrong with it.
    explicit Notebook(std::string saved);

    /// The file's bytes.
    [[nodiscard]] const std::string& saved() const { return saved_; }
    [[nodiscard]] std::string code() const;
    /// For each line of the code.
    [[nodiscard]] std::vector<CellLine> places() const;
    /// As its cell has it. Empty where there is no such line.
    [[nodiscard]] std::string written_line(int number) const;

    /// These two take edits as `Source` does. Only the `source` of their cells changes.
    [[nodiscard]] Notebook edited(const std::vector<Edit>& edits) const;
    /// A unified diff for each cell.
    [[nodiscard]] std::string diff(const std::vector<Edit>& edits) const;

private:
    struct Cell {
        std::string text;
        std::size_t start = 0;  // of its `source` in the file
        std::size_t size = 0;
    };

    [[nodiscard]] std::map<int, std::vector<Edit>> by_cell(const std::vector<Edit>& edits) const;

    std::string saved_;
    std::map<int, Cell> cells_;  // those of Python, by number
    std::vector<CodeLine> lines_;
};

}  // namespace mlassay
