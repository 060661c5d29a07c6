#include "inputs/widening.h"

#include <fmt/ranges.h>

#include "base/text.h"

namespace mlassay {
namespace {

using Kind = GuessResult::Kind;
using Sizes = std::map<std::string, std::int64_t>;

constexpr std::int64_t kManyWeights = 3'000'000;

class Widener {
public:
    Widener(const Json& clues, const Attempt& attempt) : clues_(clues), attempt_(attempt) {}

    [[nodiscard]] NetworkInputs widened(const NetworkInputs& usual, const GuessResult& passed) const {
        // A least size may be larger for one sample than for two.
        NetworkInputs base = usual;
        if (base.axes.contains("batch") && passes(base, {{"batch", 1}})) base.axes["batch"] = {1, 1};
        NetworkInputs inputs = usual;
        inputs.has_modes = passed.facts.is_training.has_value();
        inputs.is_large = passed.facts.weights > kManyWeights;
        const auto is_its_size = [](const Json& parameter) {
            return contains_any(text_member(parameter, "name"),
                                {"img_size", "image_size", "feat_size", "grid_size", "resolution", "fmap_size"});
        };
        // A layer that is told the size of its input is made for that size, whatever else passes by chance.
        // So is a call that gets a number beside its tensor, such as a window's side.
        const auto is_number = [](const Json& parameter) {
            return parameter.at("required") && parameter.at("hint") == "int";
        };
        const bool is_sized = std::ranges::any_of(clues_.at("constructor"), is_its_size) ||
                              std::ranges::any_of(clues_.at("call"), is_number);
        for (const std::string axis : {"length", "d"}) {
            if (base.axes.contains(axis) && !is_sized) inputs.axes[axis] = bounds_of(base, {axis}, inputs.is_large);
        }
        if (base.axes.contains("h") && base.axes.contains("w") && !is_sized) {
            const Ints sides = inputs.axes["h"] = inputs.axes["w"] = bounds_of(base, {"h", "w"}, inputs.is_large);
            const bool is_square = sides.min < sides.max && (!passes(base, {{"h", sides.min}, {"w", sides.max}}) ||
                                                             !passes(base, {{"h", sides.max}, {"w", sides.min}}));
            if (is_square) {
                rename_axis(inputs, "h", "side");
                rename_axis(inputs, "w", "side");
            }
        }
        // Where the first axis has just one size, it is no batch, unless the code calls it one.
        if (base.axes.contains("batch") &&
            (base.axes.at("batch").min == 1 || names_its_batch(clues_) || passes(base, {{"batch", 3}})))
            inputs.axes["batch"] = {1, inputs.is_large ? 2 : 3};
        if (!inputs.has_modes) return inputs;
        // Training may need more arguments, such as a detector's targets.
        NetworkInputs training = usual;
        training.training = {1, 1};
        const GuessResult trained = attempt_(training);
        if (trained.kind != Kind::refused && !contains(trained.message, "NoneType")) inputs.training = {0, 1};
        return inputs;
    }

private:
    [[nodiscard]] bool passes(NetworkInputs inputs, const Sizes& changes) const {
        for (const auto& [name, size] : changes) inputs.axes[name] = {size, size};
        return attempt_(inputs).kind == Kind::passed;
    }

    /// The smallest of its halves that pass, and a larger size if one does.
    [[nodiscard]] Ints bounds_of(const NetworkInputs& base, const std::vector<std::string>& axes, bool is_large) const {
        constexpr std::int64_t kAmple = 128;
        const auto passes_at = [&](std::int64_t size) {
            Sizes changes;
            for (const std::string& axis : axes) changes[axis] = size;
            return passes(base, changes);
        };
        Ints bounds = base.axes.at(axes[0]);
        const std::int64_t start = bounds.min;
        while (bounds.min > 1 && passes_at(bounds.min / 2)) bounds.min /= 2;
        if ((bounds.min == start || (!is_large && start < kAmple && axes[0] != "length")) && passes_at(2 * start))
            bounds.max = 2 * start;
        return bounds;
    }

    const Json& clues_;
    const Attempt& attempt_;
};

}  // namespace

NetworkInputs widen(const NetworkInputs& passing, const GuessResult& passed, const Json& clues,
                    const Attempt& attempt) {
    return Widener(clues, attempt).widened(passing, passed);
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
