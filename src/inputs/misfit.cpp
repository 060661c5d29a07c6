#include "inputs/misfit.h"

#include <set>

#include "base/text.h"

namespace mlassay {
namespace {

constexpr std::int64_t kFar = 16;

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
    return others;
}

/// Those of the constructor's that were guessed or seen.
std::vector<Path> numbers_of(const Example& example) {
    std::vector<Path> numbers = integers_of(example);
    std::erase_if(numbers, [&](const Path& path) {
        const Path holder = path.parent_pointer().parent_pointer();
        return member(member(example.at(holder), "defaults"), path.back()) == example.at(path);
    });
    return numbers;
}

}  // namespace

bool has_misfit(const Tried& failing, const std::vector<Outcome>& others, const Attempt& attempt) {
    const Outcome& outcome = failing.outcome;
    const std::optional<WantedSize>& wanted = outcome.facts.wanted;
    if (outcome.kind != Outcome::Kind::failed || !wanted || wanted->given == 0 || wanted->given == wanted->size ||
        !wanted->follows_layer || is_open_ended(failing.example))
        return false;
    const auto got_there = [&](const Outcome& other) {
        return other.facts.operations >= outcome.facts.operations && other.stack == outcome.stack &&
               other.facts.wanted && other.facts.wanted->given > 0;
    };
    const auto gets_past = [&](const Outcome& other) {
        if (other.passed() || other.kind == Outcome::Kind::hopeless) return true;
        if (got_there(other))
            return (other.facts.wanted->given > other.facts.wanted->size) != (wanted->given > wanted->size);
        return other.facts.operations > outcome.facts.operations;
    };
    const auto changes_proportion = [&](const Outcome& other) {
        const std::optional<WantedSize>& now = other.facts.wanted;
        return gets_past(other) || (got_there(other) && now->given * wanted->size != wanted->given * now->size);
    };
    // A number that can make the two agree swaps the larger and the smaller when it is far off, one way or the other.
    const auto may_mend = [&](const Path& number) {
        const std::int64_t usual = failing.example.at(number);
        const auto outcome_at = [&](std::int64_t size) {
            Example other = failing.example;
            other.at(number) = size;
            return attempt(other, {});
        };
        if (!changes_proportion(outcome_at(2 * usual))) return false;
        return std::ranges::any_of(Shape{std::max<std::int64_t>(usual / kFar, 2), kFar * usual},
                                   [&](std::int64_t size) {
                                       const Outcome other = outcome_at(size);
                                       return gets_past(other) || !got_there(other);
                                   });
    };
    return std::ranges::none_of(others, gets_past) &&
           std::ranges::none_of(other_sizes_of(failing.example),
                                [&](const Example& one) { return changes_proportion(attempt(one, {})); }) &&
           std::ranges::none_of(numbers_of(failing.example), may_mend);
}

}  // namespace mlassay
