#pragma once

#include <functional>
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

/// Whether a target is wanted, by the files that it loads: its own, its annotations', and its collaborators'.
using TargetFilter = std::function<bool(const std::vector<std::string>& files)>;

/// Leaves out the listings that it does not admit.
struct Sieve {
    TargetFilter admits;
    std::size_t left_out = 0;  // of those that can be tested
};

/// Says of everything selected whether it can be tested, and why. Throws `Error` for a name that isn't there.
std::vector<Listing> list_targets(const Index& index, const Catalogue& catalogue,
                                  const std::vector<Selection>& selections, const std::vector<Discovery>& discoveries,
                                  Sieve* sieve = nullptr);

/// The same, without working out what only a test needs.
std::vector<TargetResult> describe_targets(const Index& index, const Catalogue& catalogue,
                                           const std::vector<Selection>& selections, Sieve* sieve);

}  // namespace mlassay
