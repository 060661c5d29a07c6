#include "judge/kinds/table.h"

#include <fmt/ranges.h>

#include <vector>

#include "base/error.h"

namespace mlassay {

const FindingKind& kind_named(std::string_view name) {
    std::vector<std::string_view> names;
    for (const FindingKind& kind : kFindingKinds) {
        if (kind.name == name) return kind;
        names.push_back(kind.name);
    }
    throw Error("there is no kind of finding called `{}`: the kinds are {}", name, fmt::join(names, ", "));
}

}  // namespace mlassay
