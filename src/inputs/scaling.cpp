#include "inputs/scaling.h"

#include <map>

namespace mlassay {
namespace {

constexpr std::int64_t kSmallCost = 1'500'000;
constexpr int kMostScalings = 40;
// A size stays at least this large, so that nothing that is derived from it becomes one or zero.
constexpr std::int64_t kLeastSize = 16;
constexpr double kWorthwhile = 0.95;  // of the cost
constexpr std::int64_t kLargestCount = 96;

class Scaler {
public:
    Scaler(Tried large, const Attempt& attempt) : now_(std::move(large)), attempt_(attempt) {}

    Tried run() {
        if (Example fewer = wants_more() ? with_fewer_layers() : now_.example; fewer != now_.example)
            offer(std::move(fewer), 1);
        const std::vector<Places> groups = equal_numbers();
        if (!shrink_together(groups, Scope::all) && !shrink_together(groups, Scope::wide_parts))
            shrink_together(groups, Scope::all_parts);
        std::vector<Places> left = groups;
        std::ranges::stable_sort(left, std::greater<>(), [&](const Places& one) { return size_at(one); });
        for (const Places& group : left) shrink_alone(group);
        return std::move(now_);
    }

    /// Of one that was only built.
    std::optional<Tried> run_at_once() {
        now_.example = with_fewer_layers();
        now_.outcome.kind = Outcome::Kind::passed;
        return shrink_together(equal_numbers(), Scope::all) ? std::optional(now_) : std::nullopt;
    }

private:
    using Places = std::vector<Path>;
    /// Where the input can't shrink, a width may still have to stay a multiple of a small one, as of a head's.
    enum class Scope : std::uint8_t { all, wide_parts, all_parts };

    [[nodiscard]] bool wants_more() const {
        return now_.outcome.cost() > (now_.outcome.passed() ? kSmallCost : kManyWeights) && attempts_ < kMostScalings;
    }

    [[nodiscard]] std::int64_t size_at(const Places& group) const { return now_.example.at(group.front()); }

    [[nodiscard]] std::vector<Places> equal_numbers() const {
        std::map<std::int64_t, Places> by_size;
        for (const Path& path : integers_of(now_.example)) by_size[now_.example.at(path)].push_back(path);
        for (const Side& side : sides_of(now_.example, tensors_of_call(now_.example)))
            by_size[side.size].push_back(side.path());
        std::vector<Places> groups;
        groups.reserve(by_size.size());
        for (auto& [size, places] : by_size) groups.push_back(std::move(places));
        return groups;
    }

    /// It is taken if no more than `share` of the cost is left. Below 1, it must also run as many lines as before.
    bool offer(Example smaller, double share) {
        ++attempts_;
        Outcome outcome = attempt_(smaller, {});
        // Where the call has never run, its inputs may be what is wrong, and only the weights can be compared.
        const bool is_uncalled = !now_.outcome.passed();
        const auto cost_of = [&](const Outcome& one) {
            return static_cast<double>(is_uncalled ? one.facts.weights : one.cost());
        };
        const bool is_sound =
            is_uncalled ? outcome.facts.weights > 0
                        : outcome.passed() && (share >= 1 || outcome.facts.progress >= now_.outcome.facts.progress);
        if (!is_sound || cost_of(outcome) > share * cost_of(now_.outcome)) return false;
        now_ = {std::move(smaller), std::move(outcome)};
        return true;
    }

    /// A width would pass as two as well, so a count is told by the layers that it leaves out.
    [[nodiscard]] Example with_fewer_layers() const {
        Example fewer = now_.example;
        std::int64_t layers = now_.outcome.facts.layers;
        int builds = 0;
        for (const Path& path : find_sketches(fewer, constructor_part(), &Json::is_number_integer)) {
            if (fewer.at(path) <= 2 || fewer.at(path) > kLargestCount || layers == 0 || ++builds > kMostScalings)
                continue;
            Example tried = fewer;
            tried.at(path) = 2;
            const std::int64_t left = attempt_(tried, {.only_builds = true}).facts.layers;
            if (left == 0 || left >= layers) continue;
            fewer = std::move(tried);
            layers = left;
        }
        return fewer;
    }

    /// One factor for all keeps their proportions: a picture has as many patches as before.
    bool shrink_together(const std::vector<Places>& groups, Scope scope) {
        const auto is_side = [](const Path& path) { return path.parent_pointer().back() == "shape"; };
        for (const std::int64_t factor : {8, 4, 2}) {
            std::vector<Places> large = groups;
            std::erase_if(large, [&](const Places& group) {
                const std::int64_t least = scope == Scope::wide_parts ? std::max(8 * factor, 4 * kLeastSize)
                                                                      : std::max(4 * factor, kLeastSize);
                return size_at(group) < least || (scope != Scope::all && std::ranges::any_of(group, is_side));
            });
            if (!large.empty() && wants_more() && offer(divided(large, factor), kWorthwhile)) return true;
        }
        return false;
    }

    void shrink_alone(const Places& group) {
        for (const std::int64_t factor : {64, 8, 2}) {
            const bool is_fit = size_at(group) / factor >= (factor > 2 ? 2 * kLeastSize : kLeastSize);
            if (is_fit && wants_more()) offer(divided({group}, factor), kWorthwhile);
        }
    }

    [[nodiscard]] Example divided(const std::vector<Places>& groups, std::int64_t factor) const {
        Example smaller = now_.example;
        for (const Places& group : groups) {
            for (const Path& path : group) smaller.at(path) = (size_at(group) + factor - 1) / factor;
        }
        return with_smaller_indexes(std::move(smaller), factor);
    }

    /// What they point into may have shrunk.
    static Example with_smaller_indexes(Example example, std::int64_t factor) {
        for (const Path& path : tensors_of_call(example)) {
            Json& tensor = example.at(path);
            if (holds_floats(tensor) || tensor.at("max") <= 1) continue;
            tensor["max"] = std::max<std::int64_t>(tensor.at("max").get<std::int64_t>() / factor, 1);
            tensor["min"] = std::min(tensor.at("min"), tensor.at("max"));
        }
        return example;
    }

    Tried now_;
    const Attempt& attempt_;
    int attempts_ = 0;
};

}  // namespace

std::optional<Tried> scaled_at_once(const Example& example, const Attempt& attempt) {
    Outcome built = attempt(example, {.only_builds = true});
    if (built.facts.weights <= kManyWeights) return std::nullopt;
    built.facts.progress = 0;
    return Scaler({example, std::move(built)}, attempt).run_at_once();
}

Tried scaled_down(Tried large, const Attempt& attempt) { return Scaler(std::move(large), attempt).run(); }

}  // namespace mlassay
