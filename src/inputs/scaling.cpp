#include "inputs/scaling.h"

#include <map>
#include <set>

#include "base/text.h"

namespace mlassay {
namespace {

constexpr std::int64_t kSmallCost = 400'000;
constexpr int kMostScalings = 40;
// A size stays at least this large, so that nothing that is derived from it becomes one or zero.
constexpr std::int64_t kLeastSize = 16;
constexpr std::int64_t kLargestCount = 100;

class Scaler {
public:
    Scaler(Tried large, const Attempt& attempt) : now_(std::move(large)), attempt_(attempt) {}

    Tried run() {
        shrink_batch();
        // Layers are counted by small numbers, and those save the most at first.
        for (const auto& [number, places] : numbers()) {
            if (number > 3 && number <= kLargestCount && (number % 2 == 0 || number >= kLeastSize)) shrink_count(number, places);
        }
        for (std::set<std::int64_t> settled; wants_more();) {
            const auto all = numbers();
            const auto largest = std::ranges::find_if(all, [&](const auto& one) { return !settled.contains(one.first); });
            if (largest == all.end() || largest->first < 2 * kLeastSize) break;
            if (!shrink_size(largest->first, all)) settled.insert(largest->first);
        }
        return std::move(now_);
    }

private:
    using Places = std::vector<Path>;
    using Numbers = std::map<std::int64_t, Places, std::greater<>>;

    [[nodiscard]] bool wants_more() const { return now_.outcome.cost() > kSmallCost && attempts_ < kMostScalings; }

    [[nodiscard]] Numbers numbers() const {
        Numbers all;
        for (const Path& path : integers_of(now_.example)) all[now_.example.at(path)].push_back(path);
        for (const Side& side : sides_of(now_.example, tensors_of_call(now_.example)))
            all[side.size].push_back(side.path());
        return all;
    }

    /// `share` of the cost may be left. Says whether it passed at all.
    bool offer(Example smaller, double share) {
        ++attempts_;
        Outcome outcome = attempt_(smaller, {});
        const bool is_uncalled = outcome.kind == Outcome::Kind::too_large || now_.outcome.kind == Outcome::Kind::too_large;
        // Where the call has never run, its inputs may be what is wrong.
        const bool is_sound = outcome.passed() || (is_uncalled && outcome.facts.weights > 0);
        const auto cost_of = [&](const Outcome& one) { return static_cast<double>(is_uncalled ? one.facts.weights : one.cost()); };
        if (is_sound && cost_of(outcome) <= share * cost_of(now_.outcome)) now_ = {std::move(smaller), std::move(outcome)};
        return is_sound;
    }

    void shrink_batch() {
        std::vector<Side> sides = sides_of(now_.example, tensors_of_call(now_.example));
        if (sides.empty() || sides[0].size <= kUsualBatch || sides[0].rank < 2) return;
        const std::int64_t batch = sides[0].size;
        std::erase_if(sides, [&](const Side& side) { return side.position > 0 || side.size != batch; });
        offer(resized(now_.example, sides, kUsualBatch), 1);
    }

    void shrink_count(std::int64_t number, Places places) {
        std::erase_if(places, [](const Path& path) { return !path.to_string().starts_with("/constructor"); });
        if (!can_go_on() || places.empty()) return;
        const auto with_two = [&](const Places& changed) {
            Example smaller = now_.example;
            for (const Path& path : changed) smaller.at(path) = 2;
            return smaller;
        };
        // A width would pass as two as well, and is told by the layers that are left.
        const auto drops_layers = [&](const Places& changed) {
            ++attempts_;
            const Outcome outcome = attempt_(with_two(changed), {});
            return outcome.facts.layers > 0 && outcome.facts.layers < now_.outcome.facts.layers;
        };
        for (const Path& path : places.size() <= 4 ? places : Places()) {
            if (can_go_on() && now_.example.at(path) == number && drops_layers({path})) offer(with_two({path}), 1);
        }
    }

    [[nodiscard]] bool can_go_on() const { return wants_more() && attempts_ < kMostScalings / 2; }

    /// Alone, or with another number that it may be a multiple of.
    bool shrink_size(std::int64_t size, const Numbers& all) {
        const std::int64_t before = now_.outcome.cost();
        const auto divided = [&](const Shape& sizes, std::int64_t factor) {
            Example smaller = now_.example;
            for (const std::int64_t one : sizes) {
                for (const Path& path : all.at(one)) smaller.at(path) = (one + factor - 1) / factor;
            }
            return with_smaller_indexes(std::move(smaller), factor);
        };
        for (const std::int64_t factor : {64, 8, 2}) {
            if (size / factor < (factor > 2 ? 2 * kLeastSize : kLeastSize) || !wants_more()) continue;
            if (offer(divided({size}, factor), 0.97)) return now_.outcome.cost() < before;
        }
        int partners = 0;
        for (const auto& [other, places] : all) {
            if (other >= size || other < 8 || size % other != 0 || !wants_more() || ++partners > 2) continue;
            if (offer(divided({size, other}, size >= 8 * kLeastSize ? 4 : 2), 0.97)) break;
        }
        return now_.outcome.cost() < before;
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

Tried scaled_down(Tried large, const Attempt& attempt) { return Scaler(std::move(large), attempt).run(); }

}  // namespace mlassay
