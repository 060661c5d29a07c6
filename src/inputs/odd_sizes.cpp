#include "inputs/odd_sizes.h"

#include <ranges>

#include "base/text.h"
#include "inputs/mending.h"

namespace mlassay {
namespace {

// Below this, a neighbouring size may be under the least that the model takes.
constexpr std::int64_t kLeastWidth = 6;
// Each choice among them is tried.
constexpr std::size_t kMostTensors = 4;
constexpr std::int64_t kLargestBatch = 64;

const Axis* axis_of(const Side& side, const std::vector<Axis>& axes) {
    const auto found = std::ranges::find_if(axes, [&](const Axis& axis) { return has(axis.sides, side); });
    return found == axes.end() ? nullptr : &*found;
}

Example one_larger(Example example, const std::vector<Side>& sides) {
    for (const Side& side : sides) example.at(side.path()) = side.size + 1;
    return example;
}

}  // namespace

std::optional<Width> find_width_with_hole(const Example& example, const std::vector<Axis>& axes,
                                          const Attempt& attempt) {
    const Json& numbers = example.at("constructor").at("arguments");
    for (const auto& [name, number] : numbers.items()) {
        // With a second number like it, the two may have to change together.
        if (!number.is_number_integer() || number < kLeastWidth ||
            std::count(numbers.begin(), numbers.end(), number) > 1)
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

bool confuses_batch(const Example& example, const Attempt& attempt) {
    const std::vector<Side> batch = batch_of(example);
    if (batch.empty() || batch[0].size != 1 || batch.size() > kMostTensors) return false;
    const Example usual = resized(example, batch, kUsualBatch);
    const Outcome outcome = attempt(usual, {});
    if (outcome.kind != Outcome::Kind::failed) return false;
    const auto passes_at = [&](std::int64_t size, unsigned chosen) {
        Example other = usual;
        for (std::size_t i = 0; i < batch.size(); ++i) {
            if ((chosen >> i & 1U) != 0) other.at(batch[i].path()) = size;
        }
        return attempt(other, {}).passed();
    };
    const unsigned all = (1U << batch.size()) - 1;
    const std::vector<Side> sides = sides_of(example, tensors_of_call(example));
    return std::ranges::any_of(numbers_in(outcome.message), [&](std::int64_t size) {
        const bool is_a_side = size > kUsualBatch && std::ranges::count(sides, size, &Side::size) > 0;
        return is_a_side && size <= kLargestBatch && passes_at(size, all) &&
               std::ranges::none_of(std::views::iota(1U, all), [&](unsigned some) { return passes_at(size, some); });
    });
}

std::vector<NetworkOption> find_uneven_shapes(const Example& example, const std::vector<Axis>& axes,
                                              const Attempt& attempt) {
    const std::vector<Path> tensors = tensors_of_call(example);
    if (tensors.size() != 2) return {};
    const std::vector<Side> sides = sides_of(example, {tensors[1]});
    if (sides.size() < 4 || sides.size() != example.at(tensors[0]).at("shape").size()) return {};
    const bool has_channels_first = example.at(tensors[1]).at("framework") == "torch";
    const std::vector<Side> free(sides.begin() + (has_channels_first ? 2 : 1),
                                 sides.end() - (has_channels_first ? 0 : 1));
    if (!holds_floats(example.at(tensors[1])) || !attempt(one_larger(example, free), {}).passed()) return {};
    NetworkOption option{tensors[1], {}};
    for (const Side& larger : free) {
        const Outcome outcome = attempt(one_larger(example, {larger}), {});
        if (outcome.kind != Outcome::Kind::failed || outcome.facts.computed_operands < 2) continue;
        option.others.emplace_back(example.at(tensors[1]))["is_uneven"] = true;
        Json& shape = option.others.back().at("shape");
        for (const Side& side : sides) {
            const Axis* axis = axis_of(side, axes);
            shape[side.position] =
                (axis != nullptr ? axis->spelled(side) : std::to_string(side.size)) + (side == larger ? "+1" : "");
        }
    }
    return option.others.empty() ? std::vector<NetworkOption>() : std::vector{option};
}

}  // namespace mlassay
