#pragma once

#include <map>
#include <string>

#include "source/source.h"

namespace mlassay {

/// Shrinking judges thousands of failures at the same lines, so each file is read once. For one thread.
class SourceCache {
public:
    const Source& of(const fs::path& file) {
        const auto known = files_.find(file.native());
        return (known != files_.end() ? known : files_.emplace(file.native(), Source::read(file)).first)->second;
    }

    const std::vector<std::string>& lines_of(const fs::path& file) { return of(file).lines(); }

private:
    std::map<std::string, Source> files_;
};

}  // namespace mlassay
