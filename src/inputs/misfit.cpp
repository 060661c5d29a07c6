#include "inputs/misfit.h"

#include <set>

#include "base/text.h"

namespace mlassay {
namespace {

/// A guessed layer, function or list could have been one that fits.
bool is_open_ended(const Example& example) {
    const auto is_made = [](const Json& one) { return is_a(one, "instance") || is_a(one, "built"); };
    const auto is_sequence = [](const Json& one) { return is_a(one, "tuples"); };
    const Json& constructor = example.at("constructor");
    const auto is_guessed_object = [&](const auto& entry) {
        return entry.value() != member(constructor.at("defaults"), entry.key()) &&
               !find_sketches(entry.value(), Path(), is_made).empty();
    };
    const auto given = constructor.at("arguments").items();
    return std::any_of(given.begin(), given.end(), is_guessed_object) ||
           !find_sketches(example, call_part(), is_sequence).empty();
}

std::vector<Example> other_sizes_of(const Example& example) {
    std::vector<Example> others;
    const std::vector<Side> sides = sides_of(example, tensors_of_call(example));
    for (const Side& side : sides) {
        std::vector<Side> equals = sides;
        std::erase_if(equals, [&](const Side& other) { return other.size != side.size; });
        others.push_back(resized(example, {side}, 2 * side.size));
        // Strides may bring several sizes down to one.
        for (const std::int64_t size : {side.size / 2, 2 * side.size, 4 * side.size, 16 * side.size}) {
            if (equals[0] == side && size > 0 && size <= std::max(kLargestSide / 2, 2 * side.size))
                others.push_back(resized(example, equals, size));
        }
    }
    for (const Path& path : integers_of(example)) {
        const Path holder = path.parent_pointer().parent_pointer();
        if (member(member(example.at(holder), "defaults"), path.back()) == example.at(path)) continue;
        others.push_back(example);
        others.back().at(path) = 2 * example.at(path).get<std::int64_t>();
    }
    return others;
}

}  // namespace

bool has_misfit(const Tried& failing, const std::vector<Outcome>& others, const Attempt& attempt) {
    const Outcome& outcome = failing.outcome;
    const std::optional<WantedSize>& wanted = outcome.facts.wanted;
    if (outcome.kind != Outcome::Kind::failed || !wanted || wanted->given == 0 || wanted->given == wanted->size ||
        !wanted->follows_layer || is_open_ended(failing.example))
        return false;
    const auto refutes = [&](const Outcome& other) {
        if (other.passed() || other.kind == Outcome::Kind::hopeless) return true;
        const std::optional<WantedSize>& now = other.facts.wanted;
        if (other.facts.operations < outcome.facts.operations) return false;  // it did not get that far
        if (other.stack != outcome.stack || !now) return other.facts.operations > outcome.facts.operations;
        return now->given > 0 && now->given * wanted->size != wanted->given * now->size;
    };
    return std::ranges::none_of(others, refutes) &&
           std::ranges::none_of(other_sizes_of(failing.example),
                                [&](const Example& one) { return refutes(attempt(one, {})); });
}

}  // namespace mlassay
