#include "inputs/widening.h"

#include <fmt/ranges.h>

#include "base/text.h"
#include "inputs/guesses.h"

namespace mlassay {
namespace {

using Kind = GuessResult::Kind;

constexpr std::int64_t kManyWeights = 3'000'000;

NetworkInputs resized(NetworkInputs inputs, const std::vector<std::string>& axes, std::int64_t size) {
    for (const std::string& axis : axes) inputs.axes[axis] = {size, size};
    return inputs;
}

NetworkInputs in_training(NetworkInputs inputs) {
    inputs.training = {1, 1};
    return inputs;
}

bool ends_alike(const GuessResult& one, const GuessResult& other) {
    return one.kind == other.kind && one.place == other.place && one.message == other.message;
}

/// A layer that is told the size of its input is made for that size, whatever else passes by chance. So is a call that
/// gets a number beside its tensor, such as a window's side.
bool has_fixed_size(const Json& clues) {
    const auto is_its_size = [](const Json& parameter) {
        return contains_any(text_member(parameter, "name"),
                            {"img_size", "image_size", "feat_size", "grid_size", "resolution", "fmap_size"});
    };
    const auto is_number = [](const Json& parameter) {
        return parameter.at("required") && parameter.at("hint") == "int";
    };
    return std::ranges::any_of(clues.at("constructor"), is_its_size) ||
           std::ranges::any_of(clues.at("call"), is_number);
}

class Widener {
public:
    Widener(NetworkInputs usual, const GuessResult& passed, const Json& clues, const RunGuess& attempt)
        : usual_(std::move(usual)), clues_(clues), attempt_(attempt) {
        usual_.has_modes = passed.has_modes;
        usual_.is_large = passed.weights > kManyWeights;
        if (has_fixed_size(clues)) return;
        for (const Axes& axes : {Axes{"length"}, Axes{"d"}, Axes{"h", "w"}}) {
            if (std::ranges::all_of(axes, [&](const std::string& axis) { return usual_.axes.contains(axis); }))
                free_axes_.push_back(axes);
        }
    }

    NetworkInputs widened() {
        const bool searches_training = usual_.has_modes && try_training();
        // A least size may be larger for one sample than for two.
        NetworkInputs base = usual_;
        if (base.axes.contains("batch") && passes(resized(base, {"batch"}, 1))) base.axes["batch"] = {1, 1};
        NetworkInputs inputs = usual_;
        if (searches_training) inputs.training = {0, 1};
        for (const Axes& axes : free_axes_) {
            const Ints bounds = bounds_of(base, axes);
            for (const std::string& axis : axes) inputs.axes[axis] = bounds;
            const auto passes_oblong = [&](const std::string& longer) {
                return passes(resized(resized(base, axes, bounds.min), {longer}, bounds.max));
            };
            if (axes.size() > 1 && bounds.min < bounds.max && !std::ranges::all_of(axes, passes_oblong)) {
                for (const std::string& axis : axes) rename_axis(inputs, axis, "side");
            }
        }
        // Where the first axis has just one size, it is no batch, unless the code calls it one.
        if (base.axes.contains("batch") &&
            (base.axes.at("batch").min == 1 || names_its_batch(clues_) || passes(resized(base, {"batch"}, 3))))
            inputs.axes["batch"] = {1, inputs.is_large ? 2 : 3};
        return inputs;
    }

private:
    using Axes = std::vector<std::string>;

    [[nodiscard]] bool passes(const NetworkInputs& inputs) const { return attempt_(inputs).kind == Kind::passed; }

    /// Whether the search is to try training mode. A failure that nothing here explains is left for it to report.
    bool try_training() {
        const GuessResult trained = attempt_(in_training(usual_));
        trains_ = trained.kind == Kind::passed;
        if (trained.kind != Kind::failed && trained.kind != Kind::refused) return true;
        usual_.needed_to_train = argument_that_changes(trained);
        if (!usual_.needed_to_train.empty()) return false;
        trains_ = grow_until_it_trains();
        return trains_ || trained.kind != Kind::refused;
    }

    /// Training may need an argument that evaluation doesn't, such as a detector's targets. This finds one that was
    /// left None, and with a value for which training ends otherwise. That value need not be a valid one.
    [[nodiscard]] std::string argument_that_changes(const GuessResult& trained) const {
        for (const Json& parameter : clues_.at("call")) {
            const std::string name = parameter.at("name");
            if (parameter.at("defaults_to_none") != true || usual_.call.contains(name)) continue;
            for (const Json& value : trial_values()) {
                NetworkInputs given = usual_;
                given.call[name] = {value, Field::Source::media};
                const GuessResult changed = attempt_(in_training(given));
                if (changed.kind == Kind::passed) return name;
                if (ends_alike(changed, trained)) break;
                // A value on which evaluation fails in the same way is just a bad value, and shows nothing.
                if (!ends_alike(changed, attempt_(given))) return name;
            }
        }
        return "";
    }

    /// A tensor like the first one, a class for each sample, and a number.
    [[nodiscard]] std::vector<Json> trial_values() const {
        std::vector<Json> values;
        for (const Json& parameter : clues_.at("call")) {
            const auto given = usual_.call.find(parameter.at("name"));
            if (given == usual_.call.end() || given->second.constraint.at("kind") != "tensors") continue;
            Json classes = values.emplace_back(given->second.constraint);
            classes.update(
                {{"shape", split(text_member(classes, "shape"), ' ')[0]}, {"dtype", "int64"}, {"min", 0}, {"max", 1}});
            values.push_back(std::move(classes));
            break;
        }
        values.push_back({{"kind", "froms"}, {"elements", Json::array({1})}});
        return values;
    }

    /// A part that runs only in training, such as an auxiliary head, may need a larger input than the rest.
    bool grow_until_it_trains() {
        for (const Axes& axes : free_axes_) {
            for (const std::int64_t factor : {2, 4}) {
                const std::int64_t size = factor * usual_.axes.at(axes[0]).min;
                const NetworkInputs larger = resized(usual_, axes, size);
                if (size > (axes.size() > 1 ? kLargestSide : kLargestSize)) break;
                if (!passes(in_training(larger)) || !passes(larger)) continue;
                usual_ = larger;
                return true;
            }
        }
        return false;
    }

    /// Halves the size for as long as that passes, and tries its double where the range is still small.
    [[nodiscard]] Ints bounds_of(const NetworkInputs& base, const Axes& axes) const {
        constexpr std::int64_t kAmple = 128;
        // With the usual batch, since training may fail on one sample at any size.
        const auto fails_in_training = [&](std::int64_t size) {
            return trains_ && attempt_(in_training(resized(usual_, axes, size))).kind == Kind::failed;
        };
        const std::int64_t start = base.axes.at(axes[0]).min;
        int halvings = 0;
        while ((start >> halvings) > 1 && passes(resized(base, axes, start >> (halvings + 1)))) ++halvings;
        while (halvings > 0 && fails_in_training(start >> halvings)) --halvings;
        const bool wants_double = halvings == 0 || (!usual_.is_large && start < kAmple && axes[0] != "length");
        const bool doubles = wants_double && passes(resized(base, axes, 2 * start)) && !fails_in_training(2 * start);
        return {start >> halvings, doubles ? 2 * start : start};
    }

    NetworkInputs usual_;  // with one size for each axis, at which evaluation passes
    const Json& clues_;
    const RunGuess& attempt_;
    std::vector<Axes> free_axes_;  // those that are widened, in groups that keep one size
    bool trains_ = false;          // training passes on `usual_` too
};

}  // namespace

NetworkInputs widen(const NetworkInputs& passing, const GuessResult& passed, const Json& clues,
                    const RunGuess& attempt) {
    return Widener(passing, passed, clues, attempt).widened();
}

bool names_its_batch(const Json& clues) {
    const Json& axes = clues.at("call").at(0).at("axes");
    return !axes.empty() &&
           is_one_of(ascii_lower(axes[0].get<std::string>()), {"b", "bs", "bsz", "batch", "batchsize", "batch_size"});
}

void rename_axis(NetworkInputs& inputs, const std::string& from, const std::string& to) {
    if (!inputs.axes.contains(from)) return;
    for (auto& [name, inference] : inputs.call) {
        Json& tensor =
            inference.constraint.contains("element") ? inference.constraint["element"] : inference.constraint;
        std::vector<std::string> axes = split_words(text_member(tensor, "shape"));
        std::ranges::replace(axes, from, to);
        if (!axes.empty()) tensor["shape"] = fmt::format("{}", fmt::join(axes, " "));
    }
    inputs.axes[to] = inputs.axes.at(from);
    inputs.axes.erase(from);
}

}  // namespace mlassay
