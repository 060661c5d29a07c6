#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "scan/index.h"

namespace mlassay {

/// Knows the classes that fill in or replace parts of a base. It is for one thread.
class Implementations {
public:
    explicit Implementations(const Index& index) : index_(index) {}

    /// The complete classes that inherit the method. Where its own class is complete: that, and those that replace a
    /// method which it calls, or none if there are no such.
    std::vector<Symbol> of(const Symbol& method);

private:
    [[nodiscard]] bool is_complete(const Symbol& type) const;
    [[nodiscard]] bool replaces_part_of(const Symbol& type, const Symbol& base, const Function& method) const;

    const Index& index_;
    std::optional<std::unordered_map<const Class*, std::vector<Symbol>>> by_base_;
};

}  // namespace mlassay
