#pragma once

#include <map>
#include <optional>

#include "base/files.h"
#include "model/results.h"

namespace mlassay {

/// The engine counts a notebook's lines through all its cells. This turns them into what people see, for whatever is
/// shown. It leaves other files' places as they are.
class CellPlaces {
public:
    explicit CellPlaces(fs::path root) : root_(std::move(root)) {}

    void put_in_cell(Place& place);
    /// Each place that the text names.
    void put_in_cells(std::string& text);
    void put_in_cells(Finding& finding);
    void put_in_cells(Results& results);

private:
    struct Known {
        std::vector<CellLine> places;
        std::map<int, std::string> written;  // the lines that the cell has otherwise
    };

    /// Null for what is no notebook.
    const Known* known(const std::string& file);
    void put_in_cells(TargetResult& target);

    fs::path root_;
    std::map<std::string, std::optional<Known>> files_;
};

}  // namespace mlassay
