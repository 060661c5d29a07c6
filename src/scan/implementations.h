#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "scan/index.h"

namespace mlassay {

/// Knows the classes that fill in what a base leaves to its subclasses. It is for one thread.
class Implementations {
public:
    explicit Implementations(const Index& index) : index_(index) {}

    /// The complete classes that inherit the method. None where its own class is complete.
    std::vector<Symbol> of(const Symbol& method);

private:
    [[nodiscard]] bool is_complete(const Symbol& type) const;

    const Index& index_;
    std::optional<std::unordered_map<const Class*, std::vector<Symbol>>> by_incomplete_base_;
};

}  // namespace mlassay
