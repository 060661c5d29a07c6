#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/domain.h"

namespace mlassay {

/// A value, with the domain that gives it meaning.
struct Input {
    std::string call;  // the service call or other question that it answers; empty for the arguments
    DomainPtr domain;
    Value value;
};

/// Everything that decides one run of a target.
struct Case {
    /// The arguments, then the answers to the program's questions in the order in which it asks them.
    std::vector<Input> inputs;
    std::uint32_t seed = 0;  // for the program's own randomness
    std::string check;       // of those that every model should pass, if the case is put to one

    [[nodiscard]] const Input& arguments() const { return inputs.front(); }
    [[nodiscard]] bool has_questions() const { return inputs.size() > 1; }
    /// Of a service, or from another source.
    [[nodiscard]] bool has_answers(Field::Source source = Field::Source::declared) const;
};

/// One value within a case, at any depth.
struct Site {
    const Domain* domain = nullptr;
    std::vector<std::size_t> path;  // the input's index, then those of the items
    std::string name;               // of the nearest field around it
};

/// Every site, each before those within it.
std::vector<Site> sites_of(const Case& whole);

Value& value_at(Case& whole, const Site& site);
const Value& value_at(const Case& whole, const Site& site);

/// How many of a network's options differ from its example.
std::size_t changed_options_in(const Case& ran);

bool is_valid(const Case& whole);

/// Of the inputs, without the seed.
std::uint64_t fingerprint(const Case& whole);

}  // namespace mlassay
