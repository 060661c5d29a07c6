#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/results.h"
#include "scan/annotations.h"
#include "services/catalogue.h"

namespace mlassay {

/// A file to test, or one name in it.
struct Selection {
    std::string file;
    std::string name;
    bool named_by_user = false;  // as opposed to found in a folder
    bool may_be_gone = false;
};

/// One line of `mlassay scan`. `target` is there exactly if the status is `testable`.
struct Listing {
    TargetResult result;
    std::optional<Target> target;
};

/// Says of everything selected whether it can be tested, and why. Throws `Error` for a name that isn't there.
std::vector<Listing> list_targets(const Index& index, const Catalogue& catalogue,
                                  const std::vector<Selection>& selections, const std::vector<Discovery>& discoveries);

}  // namespace mlassay
