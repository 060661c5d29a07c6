// What a failure is said to depend on agrees with its rule.

#include "search/rule.h"

#include <gmock/gmock.h>

#include "search/relevance.h"

namespace mlassay {
namespace {

using testing::ElementsAre;
using Names = std::vector<std::string>;
using Fails = std::function<bool(std::int64_t width, std::int64_t h, std::int64_t w)>;

/// For `Net(width).forward(h, w)`: what varying each part of this case alone finds, and what the rule makes of that.
std::pair<Names, Names> dependence_of(const Fails& fails, std::int64_t width, std::int64_t h, std::int64_t w) {
    const DomainPtr size = make_domain(Ints{8, 32});
    const DomainPtr net = make_domain(Record{{{"width", size}}, CallForm{.name = "Net"}});
    const DomainPtr call = make_domain(
        Record{{{"self", net, Field::Role::receiver}, {"h", size}, {"w", size}}, CallForm{.name = "forward"}});
    Case failing{{{"", call, simplest(*call)}}, 0};
    std::vector<Value>& given = failing.inputs[0].value.items;
    given[0].items[0].atom = width;
    given[1].atom = h;
    given[2].atom = w;
    const Trial trial = [&](Case& one) {
        const std::vector<Value>& items = one.arguments().value.items;
        return fails(items[0].items[0].integer(), items[1].integer(), items[2].integer()) ? TrialResult::same_failure
                                                                                          : TrialResult::something_else;
    };
    const std::vector<RelevantPart> relevant = relevant_parts(failing, {}, trial, 1).value();
    Names alone;
    std::ranges::transform(relevant, std::back_inserter(alone), &RelevantPart::name);
    std::optional<Names> matters = alone;
    agree_with_rule(matters, find_rule(failing, trial, 1).value());
    return {alone, matters.value()};
}

TEST(Dependence, NamesTheSideThatTheSmallestCaseHides) {
    const auto [alone, all] = dependence_of([](auto, auto h, auto w) { return h % 2 != 0 || w % 2 != 0; }, 8, 8, 9);
    EXPECT_THAT(alone, ElementsAre("w"));
    EXPECT_THAT(all, ElementsAre("h", "w"));
}

TEST(Dependence, IsNotEmptyBesideARule) {
    const auto [alone, all] = dependence_of([](auto width, auto, auto w) { return width < 20 || w < 20; }, 8, 8, 8);
    EXPECT_THAT(alone, ElementsAre());
    EXPECT_THAT(all, ElementsAre("Net.width", "w"));
}

}  // namespace
}  // namespace mlassay
