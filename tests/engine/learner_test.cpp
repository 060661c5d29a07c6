// Learning a network's inputs, on fake layers: each is a function from what it is given to how it ends.

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "base/text.h"
#include "inputs/annotation_text.h"
#include "inputs/constraints.h"
#include "inputs/observation.h"

namespace mlassay {
namespace {

using Ends = Outcome::Kind;

/// One call of a fake layer.
struct LayerCall {
    Shape shape;  // of `x`
    bool is_training = false;
    bool has_extra = false;  // the optional argument is given
    Json built;              // the constructor's arguments

    [[nodiscard]] std::int64_t side() const { return shape.back(); }
    [[nodiscard]] std::int64_t number(const std::string& name) const { return built.at(name); }
};
using FakeLayer = std::function<Outcome(const LayerCall&)>;

Outcome works() { return {.kind = Ends::passed}; }

Outcome fails_at(int line, const std::string& message, Ends kind = Ends::failed) {
    return {.kind = kind, .message = message, .stack = {{"net.py", line}}, .facts = {.progress = line}};
}

Outcome layer_wants(int line, std::int64_t size, std::int64_t given, bool follows_layer = false) {
    Outcome outcome = fails_at(line, "no");
    outcome.facts.wanted = {size, given, 1, 4, "Conv2d", follows_layer};
    return outcome;
}

Attempt attempt_on(const FakeLayer& layer) {
    return [layer](const Example& example, Manner manner) {
        const Json& call = example.at("call").at("arguments");
        if (!is_a(call.at("x"), "tensors")) return fails_at(0, "no tensor");
        Outcome outcome = layer({call.at("x").at("shape"), manner.trains, !call.at("extra").is_null(),
                                 example.at("constructor").at("arguments")});
        outcome.facts.is_training = manner.trains;
        if (manner.only_builds || outcome.facts.weights > kMostWeights) outcome.kind = Ends::too_large;
        return outcome;
    };
}

Clue clue_with_default(const std::string& name, const Json& value) {
    Clue clue{.names = {name}, .is_required = false, .lines = {{"net.py", 1}}};
    clue.default_value.emplace(value);
    return clue;
}

/// The layer's call is `forward(x, extra=None)`.
Clues clues_of_layer(std::vector<Clue> constructor = {}) {
    return {"Net.forward",
            "torch",
            "torch",
            std::move(constructor),
            {Clue{.names = {"x"}}, clue_with_default("extra", nullptr)}};
}

/// As "batch 3 h w: batch 1-3, h 4-32, w 4 8 16; trained".
std::string outline_of(const FakeLayer& layer, bool is_inner = false) {
    const Clues clues = clues_of_layer();
    const Start start = guess_start(clues, Json::object(), attempt_on(layer), kMostAttempts);
    if (!start.tried.outcome.passed()) return start.is_testable ? "a finding" : "nothing passes";
    const Widened widened = widen(start.tried, is_inner, clues, attempt_on(layer));
    std::vector<std::string> ranges;
    ranges.reserve(widened.axes.size());
    for (const Axis& axis : widened.axes) {
        ranges.push_back(axis.only.empty() ? fmt::format("{} {}-{}", axis.name, axis.min, axis.max)
                                           : fmt::format("{} {}", axis.name, fmt::join(axis.only, " ")));
    }
    return fmt::format("{}: {}; {}{}", text_member(inputs_of(widened).call.at("x").constraint, "shape"),
                       fmt::join(ranges, ", "), widened.is_trained ? "trained" : "untrained",
                       widened.needed_to_train.empty() ? "" : " without " + widened.needed_to_train);
}

struct LayerRow {
    std::string name;
    FakeLayer layer;
    std::string learned;
};

void expect_learned(const std::vector<LayerRow>& rows) {
    for (const LayerRow& row : rows) EXPECT_EQ(outline_of(row.layer), row.learned) << row.name;
}

FakeLayer failing_on_odd_sides(std::size_t computed_operands) {
    return [computed_operands](const LayerCall& call) {
        Outcome odd = fails_at(1, "no");
        odd.facts.computed_operands = computed_operands;
        return call.side() % 2 == 0 ? works() : odd;
    };
}

// The messages are in no framework's words: only their numbers may count.
TEST(Learner, FindsShapes) {
    expect_learned({
        {"any shape", [](const LayerCall&) { return works(); }, "batch 32 h w: batch 1-3, h 1-32, w 1-32; trained"},
        {"channels from the failing layer",
         [](const LayerCall& call) {
             return call.shape.size() == 4 && call.shape[1] == 5 ? works() : layer_wants(1, 5, 0);
         },
         "batch 5 h w: batch 1-3, h 1-32, w 1-32; trained"},
        {"channels from the error",
         [](const LayerCall& call) {
             return call.shape.size() == 4 && call.shape[1] == 7 ? works() : fails_at(1, "7 statt 32");
         },
         "batch 7 h w: batch 1-3, h 1-32, w 1-32; trained"},
        {"a side from a flattened area",
         [](const LayerCall& call) {
             if (call.shape.size() != 4) return fails_at(1, "no");
             const std::int64_t area = 6 * call.shape[2] * call.shape[3];
             return area == 4704 ? works() : fails_at(2, fmt::format("4704 statt {}", area));
         },
         "batch 32 28 28: batch 1-3; trained"},
        {"a least side", [](const LayerCall& call) { return call.side() >= 7 ? works() : fails_at(1, "no"); },
         "batch 32 h w: batch 1-3, h 1-32, w 8-32; trained"},
        {"squares only",
         [](const LayerCall& call) { return call.shape[2] == call.side() ? works() : fails_at(1, "no"); },
         "batch 32 side side: batch 1-3, side 1-32; trained"},
        {"a limit on the area",
         [](const LayerCall& call) { return call.shape[2] * call.side() <= 512 ? works() : fails_at(1, "no"); },
         "batch 32 h w: batch 1-3, h 1-16, w 1-16; trained"},
        {"no shape", [](const LayerCall&) { return fails_at(1, "no"); }, "nothing passes"},
    });
}

TEST(Learner, SearchesBetweenPassingSizesOnlyWhereTheDesignAllowsThem) {
    EXPECT_EQ(outline_of(failing_on_odd_sides(2)), "batch 32 h w: batch 1-3, h 1-32, w 2-32; trained");
    EXPECT_EQ(outline_of(failing_on_odd_sides(1)), "batch 32 h w: batch 1-3, h 1-32, w 2 4 8 16 18 20 32; trained");
    EXPECT_EQ(outline_of(failing_on_odd_sides(2), true), "batch 32 h w: batch 1-3, h 8 16 17 32, w 8 16 32; trained");
}

TEST(Learner, LeavesTrainingOutOnlyForAReasonThatItTried) {
    const std::string shape = "batch 32 h w: batch 1-3, h 1-32, w 1-32; ";
    const Outcome on_none = fails_at(5, "TypeError: 'NoneType' object is not callable");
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
        {"above evaluation's least", trains_from(5), "batch 32 h w: batch 1-3, h 1-32, w 8-32; trained"},
        {"above the first guess", trains_from(50), "batch 32 h w: batch 1-3, h 1-64, w 64-128; trained"},
    });
}

TEST(Learner, ReportsAMisfitOnlyIfNoSizeChangesIt) {
    const auto second_layer_gets = [](auto given) {
        return [given](const LayerCall& call) { return layer_wants(2, 100'003, given(call), true); };
    };
    expect_learned({
        {"a fixed size", second_layer_gets([](const LayerCall&) { return 48; }), "a finding"},
        {"one that grows with the input", second_layer_gets([](const LayerCall& call) { return 7 * call.side(); }),
         "nothing passes"},
        {"one that grows only with a much larger input",
         second_layer_gets([](const LayerCall& call) { return 1 + (call.side() / 200); }), "nothing passes"},
        {"the input itself", [](const LayerCall&) { return layer_wants(2, 100'003, 48); }, "nothing passes"},
    });
}

TEST(Learner, ReportsAMisfitOnlyIfNoNumberOfTheConstructorCanMendIt) {
    const auto is_finding = [](auto wanted) {
        const FakeLayer layer = [&](const LayerCall& call) {
            return layer_wants(2, wanted(call.number("out")), 3001, true);
        };
        const Clue number{.names = {"out"}, .types = {"int"}};
        const Json seen = Json::parse(R"({"constructor": {"out": 500}})");
        return guess_start(clues_of_layer({number}), seen, attempt_on(layer), kMostAttempts).is_testable;
    };
    EXPECT_FALSE(is_finding([](std::int64_t out) { return 2 * out; }));
    EXPECT_TRUE(is_finding([](std::int64_t out) { return 3002 + out; }));
}

TEST(Learner, SearchesAWidthThatFailsOnlyWhereNoMultipleIsAskedFor) {
    const auto searched_widths = [](auto fits) {
        const FakeLayer layer = [&](const LayerCall& call) {
            return call.side() == call.number("width") && fits(call.side()) ? works() : fails_at(2, "no");
        };
        const Json seen = Json::parse(R"({"constructor": {"width": 12},
            "call": {"x": {"kind": "tensors", "shape": [2, 12], "dtype": "float32", "min": -3, "max": 3}}})");
        const Clues clues = clues_of_layer({Clue{.names = {"width"}}});
        const Start start = guess_start(clues, seen, attempt_on(layer), kMostAttempts);
        return annotations_of_constructor(inputs_of(widen(start.tried, false, clues, attempt_on(layer)))).at(0);
    };
    EXPECT_EQ(searched_widths([](std::int64_t width) { return (width + 1) / 2 % 2 == 0; }),
              "@an.args(width=an.froms([12, 10]))");
    EXPECT_EQ(searched_widths([](std::int64_t width) { return width % 4 == 0; }), "@an.args(width=an.froms([12]))");
}

TEST(Learner, ShrinksAHugeModelAndKeepsItsSizesRelated) {
    const FakeLayer layer = [](const LayerCall& call) {
        const std::int64_t width = call.number("width");
        if (width % call.number("heads") != 0) return fails_at(1, "no", Ends::not_built);
        Outcome outcome = call.side() == width ? works() : fails_at(2, "no");
        outcome.facts.layers = call.number("depth");
        outcome.facts.weights = 12 * width * width * call.number("depth");
        return outcome;
    };
    const Json seen = Json::parse(R"({"constructor": {"width": 6144, "heads": 48, "depth": 44},
        "call": {"x": {"kind": "tensors", "shape": [2, 5, 6144], "dtype": "float32", "min": -3, "max": 3}}})");
    const Clues clues = clues_of_layer({Clue{.names = {"width"}}, Clue{.names = {"heads"}}, Clue{.names = {"depth"}}});
    const Start start = guess_start(clues, seen, attempt_on(layer), kMostAttempts);
    EXPECT_TRUE(start.tried.outcome.passed());
    EXPECT_LT(start.tried.outcome.facts.weights, kManyWeights);
    EXPECT_FALSE(start.is_as_seen);
}

TEST(Learner, SearchesAnOptionThatPassesOrSlipsAndNamesOneThatMayNeedOtherInputs) {
    const FakeLayer layer = [](const LayerCall& call) {
        if (call.built.at("gated") == true) return fails_at(1, "no", Ends::slip);
        return call.built.at("transposed") == true || call.has_extra ? fails_at(2, "no") : works();
    };
    const Clues clues = clues_of_layer(
        {clue_with_default("gated", false), clue_with_default("transposed", false), clue_with_default("rate", 0.0)});
    const Start start = guess_start(clues, Json::object(), attempt_on(layer), kMostAttempts);
    const NetworkInputs inputs = inputs_of(widen(start.tried, false, clues, attempt_on(layer)));
    EXPECT_THAT(annotations_of_constructor(inputs),
                testing::ElementsAre("@an.args(gated=an.froms([False, True]), rate=an.froms([0.0, 0.1]))"));
    EXPECT_THAT(inputs.left_out, testing::ElementsAre("extra", "transposed=True"));
}

}  // namespace
}  // namespace mlassay
