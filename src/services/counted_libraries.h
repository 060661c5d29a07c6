#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mlassay {

/// In each, `*` stands for any characters.
struct Patterns {
    std::vector<std::string> all;

    /// Whether one fits the whole text.
    [[nodiscard]] bool fit(std::string_view text) const;
    /// Likewise, where `*` stands for no call: `a.*()` fits `a.b.c()`, and not `a.b().c()`.
    [[nodiscard]] bool fit_chain(std::string_view chain) const;
};

/// How to tell the calls of one library or service. docs/catalogue.md describes each member.
struct CountedLibrary {
    std::string name;
    std::string service;  // of the catalogue, where its calls are that one's
    Patterns modules;
    std::vector<std::string> methods;
    Patterns calls;
    Patterns objects;
    std::vector<std::string> object_methods;
    Patterns except;
    std::vector<std::string> addresses;
    bool is_local = false;
    bool is_presumed = true;
    bool has_own_format = false;

    /// Whether it sends its requests in the formats of the catalogue's services, whichever it is set up to use.
    [[nodiscard]] bool is_framework() const { return service.empty() && !is_local && !has_own_format; }

    /// Whether the dotted name lies in one of its modules.
    [[nodiscard]] bool holds(std::string_view dotted) const;
};

/// The content of `catalogue/counted/libraries.toml`.
struct CountedLibraries {
    std::vector<std::string> same_object;
    std::vector<std::string> senders;
    Patterns lazy;
    std::vector<std::string> model_methods;
    std::vector<std::string> call_methods;  // those that calling a project's model runs
    std::vector<std::string> frameworks;
    Patterns bases;
    Patterns other_bases;
    std::vector<CountedLibrary> libraries;
};

const CountedLibraries& counted_libraries();

}  // namespace mlassay
