#include "inputs/axes.h"

#include <fmt/format.h>

#include "base/text.h"

namespace mlassay {
namespace {

using Sides = std::vector<Side>;

constexpr std::size_t kMostAxes = 5;

template <typename Predicate>
Sides those_of(Sides sides, Predicate is_kept) {
    std::erase_if(sides, std::not_fn(is_kept));
    return sides;
}

class AxisFinder {
public:
    AxisFinder(const Example& example, const Clues& clues, const Attempt& attempt)
        : example_(example), clues_(clues), attempt_(attempt) {
        const Sides batch = batch_of(example);
        open_ = those_of(sides_of(example, tensors_of_call(example)),
                         [&](const Side& side) { return side.size > 1 && !has(batch, side); });
    }

    std::vector<Axis> run() {
        std::size_t tensors = 0;
        for (const Path& tensor : tensors_of_call(example_)) {
            const Sides own = those_of(open_, [&](const Side& side) { return side.tensor == tensor; });
            if (!own.empty() && axes_.size() < kMostAxes && ++tensors <= 3) look_at(own);
        }
        return std::move(axes_);
    }

private:
    [[nodiscard]] std::optional<std::size_t> feature_axis(const Side& side) const {
        const Json& tensor = example_.at(side.tensor);
        if (tensor.contains("feature_axis")) return tensor.at("feature_axis").get<std::size_t>();
        if (!holds_floats(tensor)) return std::nullopt;
        return side.rank > 3 && clues_.framework == "torch" ? 1 : side.rank - 1;
    }

    void look_at(Sides sides) {
        const std::size_t known = axes_.size();
        const auto is_feature = [&](const Side& side) { return side.position == feature_axis(side); };
        std::ranges::stable_partition(sides, std::not_fn(is_feature));
        bool has_fixed = false;
        for (const Side& side : sides) {
            if (!has(open_, side)) continue;
            // Where another side is fixed, that one may hold the features.
            const bool may_be_free =
                !is_feature(side) || (has_fixed && !example_.at(side.tensor).contains("feature_axis"));
            const std::vector<Sides> groups = groups_with(side);
            const auto passes = [&](const Sides& group) {
                return attempt_(resized(example_, group, 2 * group[0].size), {}).passed();
            };
            const auto free = may_be_free ? std::ranges::find_if(groups, passes) : groups.end();
            has_fixed |= free == groups.end();
            const Sides& settled = free == groups.end() ? groups[0] : *free;
            std::erase_if(open_, [&](const Side& one) { return has(settled, one); });
            if (free != groups.end()) axes_.push_back({"", *free, free->front().size, free->front().size});
        }
        name_axes(known);
    }

    /// What may move with it: its like in each other tensor, all sides of its size, or also their multiples.
    [[nodiscard]] std::vector<Sides> groups_with(const Side& side) const {
        Sides equals = those_of(open_, [&](const Side& one) { return one.size == side.size; });
        std::ranges::stable_partition(equals, [&](const Side& one) { return one == side; });
        const auto rank_among_equals = [&](const Side& one) {
            const Sides twins = those_of(equals, [&](const Side& other) { return other.tensor == one.tensor; });
            return std::pair(twins.size(), std::ranges::count_if(twins, [&](const Side& other) {
                                 return other.position < one.position;
                             }));
        };
        std::vector<Sides> groups{those_of(equals, [&](const Side& one) {
            return rank_among_equals(side).first == 1 || rank_among_equals(one) == rank_among_equals(side);
        })};
        const auto add = [&](Sides group) {
            std::ranges::stable_sort(group, {}, &Side::size);
            if (!has(groups, group)) groups.push_back(std::move(group));
        };
        add(those_of(equals, [&](const Side& one) { return one.rank == side.rank && one.position == side.position; }));
        add(those_of(equals, [&](const Side& one) { return one.position != feature_axis(one) || one == side; }));
        add(those_of(open_, [&](const Side& one) {
            const auto is_at_its_place = [&](const Side& other) {
                return one.rank == other.rank && one.position == other.position;
            };
            const auto [smaller, larger] = std::minmax(one.size, side.size);
            return std::ranges::any_of(equals, is_at_its_place) && larger % smaller == 0;
        }));
        return groups;
    }

    void name_axes(std::size_t first) {
        std::sort(axes_.begin() + static_cast<std::ptrdiff_t>(first), axes_.end(),
                  [](const Axis& one, const Axis& other) { return one.sides[0].position < other.sides[0].position; });
        const std::size_t count = axes_.size() - first;
        for (std::size_t i = 0; i < count; ++i) {
            Axis& axis = axes_[first + i];
            const auto is_twin = [&](const Side& side) { return side.tensor == axis.sides[0].tensor; };
            const std::string name = std::ranges::count_if(axis.sides, is_twin) > 1 ? "side"
                                     : count == 1 ? "length"
                                                  : std::string(1, "ltdhw"[5 - std::min<std::size_t>(count - i, 5)]);
            // An axis with the name of an integer parameter would be tied to its value.
            const auto is_taken = [&](const std::string& one) {
                return example_.at("call").at("arguments").contains(one) ||
                       example_.at("constructor").at("arguments").contains(one) ||
                       std::ranges::count(axes_, one, &Axis::name) > 0;
            };
            std::string unique = name;
            for (int number = 2; is_taken(unique); ++number) unique = fmt::format("{}{}", name, number);
            axis.name = unique;
        }
    }

    const Example& example_;
    const Clues& clues_;
    const Attempt& attempt_;
    Sides open_;
    std::vector<Axis> axes_;
};

}  // namespace

std::string Axis::spelled(const Side& side) const {
    const std::int64_t factor = side.size / usual();
    return factor == 1 ? name : fmt::format("{}*{}", name, factor);
}

std::vector<Side> batch_of(const Example& example) {
    const Sides sides = sides_of(example, tensors_of_call(example));
    return those_of(sides, [&](const Side& side) {
        return side.position == 0 && side.size == sides[0].size && side.size > 0 && side.size <= kUsualBatch;
    });
}

Example with_usual_batch(const Example& example, bool is_inner, const Attempt& attempt) {
    const Sides batch = batch_of(example);
    if (batch.empty() || batch[0].size != 1) return example;
    // A table may be shared by all samples, but a mask that was seen with one sample has a row for each.
    const Sides own = those_of(batch, [&](const Side& side) {
        return side == batch[0] || (!is_inner && example.at(side.tensor).at("dtype") == "bool");
    });
    for (const Sides& sides : {batch, own}) {
        Example larger = resized(example, sides, kUsualBatch);
        if (attempt(larger, {}).passed()) return larger;
    }
    return example;
}

std::vector<Axis> find_axes(const Example& example, const Clues& clues, const Attempt& attempt) {
    return AxisFinder(example, clues, attempt).run();
}

}  // namespace mlassay
