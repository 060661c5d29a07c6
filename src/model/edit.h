#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "model/place.h"

namespace mlassay {

/// One new line for a file of the project. Its texts are in UTF-8, without a line end.
struct Edit {
    Place place;  // in the file as it was before any edit
    std::string text;
    std::optional<std::string> replaced;  // the line that it replaces; without one, it goes in before that place

    bool operator==(const Edit&) const = default;
};

/// A suggested change to one file.
struct Fix {
    std::vector<Edit> edits;  // in the order of their lines
    std::string diff;         // rendered from the edits, since a report is also read where the file is not at hand

    [[nodiscard]] bool empty() const { return edits.empty(); }
};

Json edits_as_json(const std::vector<Edit>& edits);

/// From the `fix` of a JSON report or of the store, which may be null. Throws `Json::exception`.
Fix read_fix(const Json& fix);

}  // namespace mlassay
