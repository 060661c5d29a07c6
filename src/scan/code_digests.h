#pragma once

#include <map>
#include <string>

#include "model/target.h"
#include "scan/index.h"
#include "source/source.h"

namespace mlassay {

/// Tell whether a target's code is what it was in an earlier run.
struct CodeDigest {
    std::string own;      // of its function, or of its class
    std::string reached;  // of its file, and of all that this imports from the project
};

class CodeDigests {
public:
    explicit CodeDigests(const Index& index) : index_(index) {}

    CodeDigest of(const Target& target);

private:
    const std::string& of_imported(const Outline& file);

    const Index& index_;
    std::map<const Outline*, std::string> files_;
    std::map<const Outline*, std::string> imported_;
    std::string last_file_;
    Source last_source_{""};
};

}  // namespace mlassay
