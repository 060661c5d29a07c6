#include "inputs/widening.h"

#include "base/text.h"

namespace mlassay {
namespace {

constexpr Manner kTraining{.trains = true};

bool ends_alike(const Outcome& one, const Outcome& other) {
    return one.kind == other.kind && one.place() == other.place() && one.message == other.message;
}

/// Its guess passed only with one sample, so a failure with more may well be the guess's.
bool is_last_resort(const Example& example) {
    const auto is_marked = [](const Json& one) { return one.contains("is_last_resort"); };
    return !find_sketches(example, call_part(), is_marked).empty();
}

class Widener {
public:
    Widener(const Tried& passing, bool is_inner, const Clues& clues, const Attempt& attempt)
        : clues_(clues),
          attempt_(attempt),
          is_slow_(passing.outcome.is_slow() || clues.family == "flax"),
          confuses_batch_(!is_inner && !is_slow_ && confuses_batch(passing.example, attempt)),
          found_{.example = confuses_batch_ || is_last_resort(passing.example)
                                ? passing.example
                                : with_usual_batch(passing.example, is_inner, attempt),
                 .is_inner = is_inner,
                 .has_modes = passing.outcome.facts.is_training.has_value()} {}

    Widened run() {
        limit_indexes();
        found_.axes = find_axes(found_.example, clues_, attempt_);
        found_.is_trained = found_.has_modes && try_training();
        const std::optional<Axis> batch = batch_axis();
        // A least size may be larger for one sample than for two.
        const bool takes_one = batch && passes(resized(found_.example, batch->sides, 1));
        base_ = takes_one ? resized(found_.example, batch->sides, 1) : found_.example;
        for (Axis& axis : found_.axes) bound(axis);
        for (Axis& axis : found_.axes) probe(axis);
        keep_corners_passing();
        if (batch) found_.axes.insert(found_.axes.begin(), *batch);
        found_.options = find_options(found_.example, clues_, found_.axes, attempt_);
        if (!is_slow_) add_odd_sizes();
        return std::move(found_);
    }

private:
    void add_odd_sizes() {
        std::vector<NetworkOption>& searched = found_.options.searched;
        for (NetworkOption& option : find_uneven_shapes(found_.example, found_.axes, attempt_)) {
            if (std::ranges::count(searched, option.path, &NetworkOption::path) == 0)
                searched.push_back(std::move(option));
        }
        found_.width = find_width_with_hole(found_.example, found_.axes, attempt_);
        if (found_.width)
            searched.push_back({constructor_part() / "arguments" / found_.width->name, {found_.width->hole}});
    }

    [[nodiscard]] bool passes(const Example& example) const {
        return attempt_(example, {.has_values = !is_slow_}).passed();
    }

    /// A data set that fails in the middle of made-up files counts on something that only its real ones have.
    void limit_indexes() {
        const auto is_made_up = [](const Json& one) { return member(one, "recipe").contains("data"); };
        if (find_sketches(found_.example, constructor_part(), is_made_up).empty()) return;
        for (const Path& indexes :
             find_sketches(found_.example, call_part(), [](const Json& one) { return is_a(one, "anys"); })) {
            const Json all = found_.example.at(indexes).at("members");
            Example middle = found_.example;
            middle.at(indexes) = all.at(1);
            if (!passes(middle)) found_.example.at(indexes) = all.at(0);
        }
    }

    /// Where the first axis has just one size, it is no batch, unless the code calls it one.
    [[nodiscard]] std::optional<Axis> batch_axis() const {
        const std::vector<Side> sides = batch_of(found_.example);
        if (sides.empty() || (is_last_resort(found_.example) && !confuses_batch_)) return std::nullopt;
        const auto takes = [&](Example example, std::int64_t size) {
            const std::vector<Side> own = batch_of(example);
            return !own.empty() && size != sides[0].size &&
                   attempt_(resized(std::move(example), own, size), {}).passed();
        };
        Example bare = found_.example;
        bare["call"]["arguments"].update(bare.at("call").at("defaults"));
        const bool is_named = clues_.names_its_batch() && !found_.is_inner;
        const bool takes_three = takes(found_.example, 3) || (!found_.is_inner && takes(bare, 3));
        if (!takes_three && !is_named && !confuses_batch_ && (found_.is_inner || !takes(found_.example, 1)))
            return std::nullopt;
        const bool is_taken = found_.example.at("call").at("arguments").contains("batch") ||
                              found_.example.at("constructor").at("arguments").contains("batch");
        // Where two pass and three don't, some guessed size happens to be two as well. Where one doesn't, a list may
        // have an item for each sample, or an inner layer's second tensor may only look as if it had.
        const auto has_item_for_each = [&](const Json& one) {
            return std::ssize(member(one, "members")) == sides[0].size;
        };
        const bool may_need_all = !find_sketches(found_.example, call_part(), has_item_for_each).empty() ||
                                  (found_.is_inner && sides.size() > 1);
        const bool needs_all = sides[0].size > 1 &&
                               (may_need_all || indexes_first_axis(sides) || is_given_its_size(sides)) &&
                               !takes(found_.example, 1);
        return Axis{is_taken ? "batch_axis" : "batch", sides, needs_all ? sides[0].size : 1,
                    is_slow_ || !takes_three ? 2 : 3};
    }

    /// Code that takes a fixed item of an input's first axis has something other than samples there.
    [[nodiscard]] bool indexes_first_axis(const std::vector<Side>& sides) const {
        const Example single = resized(found_.example, sides, 1);
        const Outcome outcome = attempt_(single, {});
        const auto is_operand = [&](const Side& side) {
            return single.at(side.tensor).at("shape").get<Shape>() == outcome.facts.operands.front();
        };
        return outcome.exception == "IndexError" && outcome.facts.operands.size() == 1 &&
               std::ranges::any_of(sides, is_operand);
    }

    /// A number of the call may say how long the first axis is, as one of classes does for a table of their colours.
    [[nodiscard]] bool is_given_its_size(const std::vector<Side>& sides) const {
        const Example single = resized(found_.example, sides, 1);
        const auto mends_it = [&](const Path& number) {
            Example both = single;
            both.at(number) = 1;
            return single.at(number) == sides[0].size && attempt_(both, {}).passed();
        };
        std::vector<Path> numbers = integers_of(single);
        std::erase_if(numbers, [](const Path& one) { return !one.to_string().starts_with(call_part().to_string()); });
        return !attempt_(single, {}).passed() && std::ranges::any_of(numbers, mends_it);
    }

    /// Whether the search is to try training mode. A failure that nothing here explains is left for it to report.
    bool try_training() {
        const Outcome trained = attempt_(found_.example, kTraining);
        trains_ = trained.passed();
        if (trained.kind != Outcome::Kind::failed && trained.kind != Outcome::Kind::refused) return true;
        found_.needed_to_train = argument_that_changes(trained);
        if (!found_.needed_to_train.empty()) return false;
        trains_ = grow_until_it_trains();
        return trains_ || trained.kind != Outcome::Kind::refused;
    }

    /// Training may need an argument that evaluation doesn't, such as a detector's targets. This finds one that was
    /// left None, and with a value for which training ends otherwise. That value need not be a valid one.
    [[nodiscard]] std::string argument_that_changes(const Outcome& trained) const {
        constexpr std::size_t kMostTrials = 5;
        for (const auto& [name, now] : found_.example.at("call").at("arguments").items()) {
            std::vector<Json> values = now.is_null() ? values_for(name, found_.example, clues_) : std::vector<Json>();
            values.resize(std::min(values.size(), kMostTrials));
            for (const Json& value : values) {
                Example given = found_.example;
                given["call"]["arguments"][name] = value;
                const Outcome changed = attempt_(given, kTraining);
                if (changed.passed()) return name;
                if (ends_alike(changed, trained)) break;
                // A value on which evaluation fails in the same way is just a bad value, and shows nothing.
                if (!ends_alike(changed, attempt_(given, {}))) return name;
            }
        }
        return "";
    }

    /// A part that runs only in training, such as an auxiliary head, may need a larger input than the rest.
    bool grow_until_it_trains() {
        for (const std::int64_t factor : {2, 4}) {
            Example larger = found_.example;
            for (const Axis& axis : found_.axes)
                larger = resized(larger, axis.sides, std::min(factor * axis.usual(), kLargestSide));
            if (found_.axes.empty() || !attempt_(larger, kTraining).passed() || !passes(larger)) continue;
            found_.example = std::move(larger);
            found_.axes = find_axes(found_.example, clues_, attempt_);
            return true;
        }
        return false;
    }

    /// With the usual batch, since training may fail on one sample at any size.
    [[nodiscard]] bool works(const std::vector<std::pair<const Axis*, std::int64_t>>& sizes) const {
        Example evaluated = base_;
        Example trained = found_.example;
        for (const auto& [axis, size] : sizes) {
            evaluated = resized(std::move(evaluated), axis->sides, size);
            trained = resized(std::move(trained), axis->sides, size);
        }
        return passes(evaluated) && (!trains_ || attempt_(trained, kTraining).passed());
    }

    /// Takes the least size, or else halves the usual one for as long as that passes, and doubles it where the range is
    /// still small.
    void bound(Axis& axis) const {
        constexpr std::int64_t kAmple = 64;
        const std::int64_t least = found_.is_inner ? std::max<std::int64_t>(axis.usual() / 2, 2) : 1;
        axis.only = {axis.usual()};
        if (least < axis.min && works({{&axis, least}})) axis.only.push_back(axis.min = least);
        while (axis.min / 2 >= least && works({{&axis, axis.min / 2}})) axis.only.push_back(axis.min /= 2);
        // Of a slow model, one side that varies is enough. Two would make its largest case four times as slow.
        const bool varies = std::ranges::any_of(found_.axes, [](const Axis& one) { return one.min < one.max; });
        const bool wants_double = is_slow_ ? !varies : axis.min == axis.max || axis.usual() < kAmple;
        if (wants_double && works({{&axis, 2 * axis.usual()}})) axis.only.push_back(axis.max *= 2);
    }

    /// Tries a few sizes between the ends. Where one fails on a single tensor, as in splitting it into patches, or all
    /// are refused, the code plainly asks for a multiple, and only sizes that passed are searched. Two tensors that
    /// disagree are a finding.
    void probe(Axis& axis) const {
        bool is_stepped = found_.is_inner;
        int refusals = 0;
        const int direction = axis.max > axis.usual() ? 1 : -1;
        for (const std::int64_t step : found_.is_inner ? Shape{1} : Shape{1, 2, 4}) {
            const std::int64_t size = axis.usual() + (direction * step);
            if (size <= axis.min || size >= axis.max) break;
            const Outcome outcome = attempt_(resized(found_.example, axis.sides, size), {});
            if (outcome.passed() && (!found_.is_inner || works({{&axis, size}}))) axis.only.push_back(size);
            refusals += outcome.kind == Outcome::Kind::refused ? 1 : 0;
            is_stepped |= refusals == 3;
            if (outcome.kind != Outcome::Kind::failed) continue;
            is_stepped |= outcome.facts.computed_operands == 1;
            axis.holes.push_back(size);
        }
        std::ranges::sort(axis.only);
        (is_stepped ? axis.holes : axis.only).clear();
    }

    /// Each axis was bounded alone, and a limit may be on their product.
    void keep_corners_passing() {
        for (const auto end : {&Axis::min, &Axis::max}) {
            while (found_.axes.size() > 1) {
                std::vector<std::pair<const Axis*, std::int64_t>> corner;
                corner.reserve(found_.axes.size());
                for (const Axis& axis : found_.axes) corner.emplace_back(&axis, axis.*end);
                if (std::ranges::all_of(corner, [](const auto& one) { return one.second == one.first->usual(); }) ||
                    works(corner))
                    break;
                for (Axis& axis : found_.axes) {
                    axis.*end = end == &Axis::min ? std::min(2 * axis.min, axis.usual()) : axis.usual();
                    const auto is_outside = [&](std::int64_t size) { return size < axis.min || size > axis.max; };
                    std::erase_if(axis.only, is_outside);
                    std::erase_if(axis.holes, is_outside);
                }
            }
        }
    }

    const Clues& clues_;
    const Attempt& attempt_;
    bool is_slow_;
    bool confuses_batch_;
    Widened found_;
    Example base_;
    bool trains_ = false;  // training passes on the example too
};

}  // namespace

Widened widen(const Tried& passing, bool is_inner, const Clues& clues, const Attempt& attempt) {
    return Widener(passing, is_inner, clues, attempt).run();
}

}  // namespace mlassay
