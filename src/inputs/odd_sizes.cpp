#include "inputs/odd_sizes.h"

#include <fmt/format.h>

#include "base/text.h"

namespace mlassay {
namespace {

// Below this, a neighbouring size may be under the least that the model takes.
constexpr std::int64_t kLeastWidth = 6;

const Axis* axis_of(const Side& side, const std::vector<Axis>& axes) {
    const auto found = std::ranges::find_if(axes, [&](const Axis& axis) { return has(axis.sides, side); });
    return found == axes.end() ? nullptr : &*found;
}

Example one_larger(Example example, const std::vector<Side>& sides) {
    for (const Side& side : sides) example.at(side.path()) = side.size + 1;
    return example;
}

}  // namespace

std::optional<Width> find_width_with_hole(const Example& example, const std::vector<Axis>& axes, const Attempt& attempt) {
    const Json& numbers = example.at("constructor").at("arguments");
    for (const auto& [name, number] : numbers.items()) {
        // With a second number like it, the two may have to change together.
        if (!number.is_number_integer() || number < kLeastWidth || std::count(numbers.begin(), numbers.end(), number) > 1)
            continue;
        Width width{name, sides_of(example, tensors_of_call(example))};
        std::erase_if(width.sides, [&, &own = number](const Side& side) {
            return side.size != own || axis_of(side, axes) != nullptr;
        });
        if (width.sides.empty()) continue;
        const auto outcome_at = [&](std::int64_t size) {
            Example other = resized(example, width.sides, size);
            other["constructor"]["arguments"][width.name] = size;
            return attempt(other, {});
        };
        const std::int64_t usual = number;
        if (!outcome_at(usual - 1).passed()) continue;
        for (const std::int64_t size : {usual - 2, usual + 1}) {
            const Outcome outcome = outcome_at(size);
            width.hole = size;
            if (outcome.kind == Outcome::Kind::failed && !outcome.facts.wanted && outcome_at(2 * usual).passed())
                return width;
        }
    }
    return std::nullopt;
}

std::vector<NetworkOption> find_uneven_shapes(const Example& example, const std::vector<Axis>& axes,
                                              const Attempt& attempt) {
    const std::vector<Path> tensors = tensors_of_call(example);
    if (tensors.size() != 2) return {};
    const auto is_shared = [&](const Axis* axis) {
        const auto is_firsts = [&](const Side& side) { return side.tensor == tensors[0]; };
        return axis != nullptr && !axis->name.starts_with("batch") && std::ranges::any_of(axis->sides, is_firsts);
    };
    std::vector<Side> free = sides_of(example, {tensors[1]});
    std::erase_if(free, [&](const Side& side) { return axis_of(side, axes) == nullptr || side.position == 0; });
    if (free.size() < 2 || !std::ranges::all_of(free, [&](const Side& side) { return is_shared(axis_of(side, axes)); }) ||
        !attempt(one_larger(example, free), {}).passed())
        return {};
    NetworkOption option{tensors[1], {}};
    for (const Side& larger : free) {
        const Outcome outcome = attempt(one_larger(example, {larger}), {});
        if (outcome.kind != Outcome::Kind::failed || outcome.facts.computed_operands < 2) continue;
        Json& shape = option.others.emplace_back(example.at(tensors[1])).at("shape");
        for (const Side& side : sides_of(example, {tensors[1]})) {
            if (const Axis* axis = axis_of(side, axes))
                shape[side.position] = axis->spelled(side) + (side == larger ? "+1" : "");
        }
    }
    return option.others.empty() ? std::vector<NetworkOption>() : std::vector{option};
}

}  // namespace mlassay
