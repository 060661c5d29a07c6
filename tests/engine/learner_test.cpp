// Learning a network's inputs, on fake layers: each is a function from what it is given to how it ends.

#include "inputs/learner.h"

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "base/text.h"

namespace mlassay {
namespace {

using Ends = GuessResult::Kind;

/// One call of a fake layer.
struct LayerCall {
    std::vector<std::int64_t> shape;  // of `x`
    bool is_training = false;
    bool has_extra = false;  // the optional argument is given
    Json block;              // the constructor's argument, if it has one

    [[nodiscard]] std::int64_t side() const { return shape.back(); }
};
using FakeLayer = std::function<GuessResult(const LayerCall&)>;

GuessResult works() { return {.kind = Ends::passed, .has_modes = true}; }

GuessResult fails_at(int line, const std::string& message, Ends kind = Ends::failed) {
    return {.kind = kind, .message = message, .place = {"net.py", line}, .progress = line, .has_modes = true};
}

Json parameter_named(const std::string& name, bool is_required) {
    return {{"name", name},       {"hint", ""},  {"required", is_required},   {"defaults_to_none", !is_required},
            {"default", nullptr}, {"dtype", ""}, {"examples", Json::array()}, {"axes", Json::array()},
            {"settings", nullptr}};
}

/// The layer's call is `forward(x, extra=None)`.
BestGuess learn_layer(const FakeLayer& layer, const Json& constructor = Json::array(), const Json& observed = {}) {
    const Json clues{{"framework", "torch"},
                     {"call", Json::array({parameter_named("x", true), parameter_named("extra", false)})},
                     {"constructor", constructor},
                     {"shapes", Json::array()},
                     {"blocks", Json::array()}};
    const RunGuess run = [&](const NetworkInputs& inputs) {
        LayerCall call{.is_training = inputs.training.min == 1, .has_extra = inputs.call.contains("extra")};
        for (const std::string& axis : split_words(text_member(inputs.call.at("x").constraint, "shape")))
            call.shape.push_back(inputs.axes.contains(axis) ? inputs.axes.at(axis).min : std::stoll(axis));
        if (inputs.constructor.contains("block"))
            call.block = inputs.constructor.at("block").constraint.at("elements").at(0);
        return call.shape.empty() ? fails_at(0, "a list") : layer(call);
    };
    return learn(clues, run, [&] { return observed; });
}

/// As "batch 3 h w: batch 1-3, h 4-32, w 4-32; trained".
std::string outline_of(const BestGuess& learned) {
    if (learned.best.kind != Ends::passed) return "nothing passes";
    const NetworkInputs& inputs = learned.inputs;
    std::vector<std::string> ranges;
    ranges.reserve(inputs.axes.size());
    for (const auto& [name, range] : inputs.axes) ranges.push_back(fmt::format("{} {}-{}", name, range.min, range.max));
    return fmt::format("{}: {}; {}{}", text_member(inputs.call.at("x").constraint, "shape"), fmt::join(ranges, ", "),
                       inputs.training.max == 1 ? "trained" : "untrained",
                       inputs.needed_to_train.empty() ? "" : " without " + inputs.needed_to_train);
}

struct LayerRow {
    std::string name;
    FakeLayer layer;
    std::string learned;
};

void expect_learned(const std::vector<LayerRow>& rows) {
    for (const LayerRow& row : rows) EXPECT_EQ(outline_of(learn_layer(row.layer)), row.learned) << row.name;
}

// The messages are in no framework's words: only their numbers may count.
TEST(Learner, FindsShapes) {
    expect_learned({
        {"any shape", [](const LayerCall&) { return works(); }, "batch 32 h w: batch 1-3, h 1-32, w 1-32; trained"},
        {"channels from the first layer",
         [](const LayerCall& call) {
             GuessResult wrong = fails_at(1, "no");
             wrong.first_layer = {"Conv2d", 5};
             return call.shape.size() == 4 && call.shape[1] == 5 ? works() : wrong;
         },
         "batch 5 h w: batch 1-3, h 1-32, w 1-32; trained"},
        {"channels from the error",
         [](const LayerCall& call) {
             return call.shape[1] == 7 ? works() : fails_at(1, fmt::format("7 statt {}", call.shape[1]));
         },
         "batch 7 h w: batch 1-3, h 1-32, w 1-32; trained"},
        {"a side from a flattened area",
         [](const LayerCall& call) {
             if (call.shape.size() != 4) return fails_at(1, "no");
             const std::int64_t area = 6 * call.shape[2] * call.shape[3];
             return area == 4704 ? works() : fails_at(2, fmt::format("4704 statt {}", area));
         },
         "batch 32 h w: batch 1-3, h 28-28, w 28-28; trained"},
        {"a short table of positions",
         [](const LayerCall& call) {
             if (call.shape.size() != 3) return fails_at(1, "no");
             GuessResult too_long = fails_at(2, "no");
             too_long.exception = "IndexError";
             return call.shape[1] <= 10 ? works() : too_long;
         },
         "batch length 32: batch 1-3, length 1-8; trained"},
        {"a least side", [](const LayerCall& call) { return call.side() >= 7 ? works() : fails_at(1, "no"); },
         "batch 32 h w: batch 1-3, h 8-32, w 8-32; trained"},
        {"squares only",
         [](const LayerCall& call) { return call.shape[2] == call.side() ? works() : fails_at(1, "no"); },
         "batch 32 side side: batch 1-3, side 1-32; trained"},
        {"no shape", [](const LayerCall&) { return fails_at(1, "no"); }, "nothing passes"},
    });
}

TEST(Learner, LeavesTrainingOutOnlyForAReasonThatItTried) {
    const std::string shape = "batch 32 h w: batch 1-3, h 1-32, w 1-32; ";
    const GuessResult on_none = fails_at(5, "TypeError: 'NoneType' object is not callable");
    expect_learned({
        {"a None of its own", [&](const LayerCall& call) { return call.is_training ? on_none : works(); },
         shape + "trained"},
        {"it trains with the argument",
         [&](const LayerCall& call) { return call.is_training && !call.has_extra ? on_none : works(); },
         shape + "untrained without extra"},
        {"it gets further with the argument",
         [&](const LayerCall& call) {
             if (!call.is_training) return works();
             return call.has_extra ? fails_at(6, "no boxes") : on_none;
         },
         shape + "untrained without extra"},
        {"the argument breaks both modes",
         [&](const LayerCall& call) {
             if (call.has_extra) return fails_at(2, "a wrong mask");
             return call.is_training ? on_none : works();
         },
         shape + "trained"},
        {"a guard", [](const LayerCall& call) { return call.is_training ? fails_at(1, "no", Ends::refused) : works(); },
         shape + "untrained"},
    });
}

TEST(Learner, KeepsToTheSizesAtWhichTrainingPasses) {
    const auto trains_from = [](std::int64_t least) {
        return [least](const LayerCall& call) {
            return call.is_training && call.side() < least ? fails_at(3, "no") : works();
        };
    };
    expect_learned({
        {"above evaluation's least", trains_from(5), "batch 32 h w: batch 1-3, h 8-32, w 8-32; trained"},
        {"above the first guess", trains_from(50), "batch 32 h w: batch 1-3, h 64-128, w 64-128; trained"},
        {"not on one sample",
         [](const LayerCall& call) { return call.is_training && call.shape[0] == 1 ? fails_at(3, "no") : works(); },
         "batch 32 h w: batch 1-3, h 1-32, w 1-32; trained"},
    });
}

TEST(Learner, FollowsAModelOfTheFileWhereGuessesFail) {
    const FakeLayer layer = [](const LayerCall& call) {
        return member(call.block, "text") == "<as in build()>" && call.shape[1] == 48 ? works() : fails_at(1, "no");
    };
    const Json constructor = Json::array({parameter_named("block", true)});
    Json observed = Json::parse(R"({"constructor": {"block": {"expression": "made", "builder": "build"}},
                                    "call": {"x": {"shape": [2, 48, 4, 4], "dtype": "float32"}}})");
    const BestGuess learned = learn_layer(layer, constructor, observed);
    EXPECT_EQ(outline_of(learned), "batch 48 h w: batch 1-3, h 1-8, w 1-8; trained");
    EXPECT_TRUE(learned.inputs.borrows_objects);

    observed["call"]["extra"] = {{"expression", "[skip]"}, {"holds_tensors", true}};
    EXPECT_EQ(outline_of(learn_layer(layer, constructor, observed)), "2 48 4 4: ; trained");
}

}  // namespace
}  // namespace mlassay
