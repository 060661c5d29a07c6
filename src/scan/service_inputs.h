#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "scan/index.h"
#include "services/catalogue.h"

namespace mlassay {

/// Finds things across the project by the last part of their name. Each table is made when it is first needed.
class Directory {
public:
    struct Passing {
        Symbol caller;
        const Use* use = nullptr;
    };

    explicit Directory(const Index& index) : index_(index) {}

    [[nodiscard]] const Index& index() const { return index_; }
    /// Where a variable or literal is passed, as it is, to something of this name.
    const std::vector<Passing>& passings_to(const std::string& name);
    /// That of the first class that has one.
    Symbol method_named(const std::string& name);

private:
    const Index& index_;
    std::unordered_map<std::string, std::vector<Passing>> passings_;
    std::unordered_map<std::string, Symbol> methods_;
};

/// What to pass for a parameter of a function that reaches a service, judged by where the value goes
/// (into a request, by way of callees and attributes, or into a comparison with the answer) or else by its hint,
/// or by what its callers pass. `calls` are those that the target reaches.
std::optional<Inference> infer_service_input(Directory& directory, const Catalogue& catalogue, const Symbol& function,
                                             const Parameter& parameter, const std::vector<std::string>& calls);

}  // namespace mlassay
