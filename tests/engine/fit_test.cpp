#include "search/fit.h"

#include <gmock/gmock.h>

#include "judge/proportion.h"

namespace mlassay {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<LabelledOutcome> inputs_of(const std::vector<std::pair<std::size_t, LabelledOutcome>>& groups) {
    std::vector<LabelledOutcome> inputs;
    for (const auto& [count, input] : groups) inputs.insert(inputs.end(), count, input);
    return inputs;
}

TEST(ExpandLabels, TakesTheGreatestGainFirstAndStopsAtEnough) {
    const auto inputs = inputs_of(
        {{2, {true, true, {}}}, {2, {true, false, {"Bus"}}}, {5, {true, false, {"Car"}}}, {1, {true, false, {"Van"}}}});
    EXPECT_THAT(expand_labels(inputs, 0.2), IsEmpty());
    EXPECT_THAT(expand_labels(inputs, 0.75), ElementsAre("Car", "Bus"));
    EXPECT_THAT(expand_labels(inputs, 1), ElementsAre("Car", "Bus", "Van"));
}

TEST(ExpandLabels, LeavesOutALabelThatLowersF1) {
    const auto inputs = inputs_of({{5, {true, true, {}}},
                                   {3, {true, false, {"Wheel"}}},
                                   {2, {true, false, {"Wheel", "Car"}}},
                                   {20, {false, false, {"Wheel"}}}});
    EXPECT_THAT(expand_labels(inputs, 1), ElementsAre("Car"));
}

TEST(ExpandLabels, OfEqualGainsTakesTheMorePrecise) {
    const auto inputs = inputs_of({{4, {true, false, {"Auto part", "Car"}}}, {1, {false, false, {"Auto part"}}}});
    EXPECT_THAT(expand_labels(inputs, 1), ElementsAre("Car"));
}

TEST(ExpandLabels, TakesEveryPreferredLabelThatHelpsFirst) {
    const auto inputs = inputs_of({{8, {true, false, {"Wheel", "Car"}}}, {1, {true, false, {"Wheel", "Bus"}}}});
    EXPECT_THAT(expand_labels(inputs, 0.75), ElementsAre("Wheel"));
    EXPECT_THAT(expand_labels(inputs, 0.75, {"Bus", "Car", "Van"}), ElementsAre("Car", "Bus"));
}

TEST(BestCut, IsTheRoundestNumberInTheBestGap) {
    EXPECT_EQ(best_cut({{false, -0.4}, {false, -0.3}, {true, 0.5}}), 0);
    EXPECT_EQ(best_cut({{false, 0.1F}, {false, 0.2F}, {true, 0.3F}, {true, 0.9F}}), 0.25);
    EXPECT_EQ(best_cut({{false, 0.5}, {true, 0.5}}), std::nullopt);
    EXPECT_EQ(best_cut({}), std::nullopt);
}

TEST(BestCut, WeighsARareKindLikeACommonOne) {
    // By plain accuracy, giving up the one high text would be best.
    const std::vector<ScoredText> texts{{false, 0}, {false, 0}, {false, 0}, {true, 2}, {false, 4}, {false, 6}};
    EXPECT_EQ(best_cut(texts), 1);
    EXPECT_DOUBLE_EQ(balanced_accuracy(texts, {0, 1}), 0.8);
}

TEST(RegressionCut, PartsWhatNoCutOnTheScoreCan) {
    const std::vector<ScoredText> texts{{true, 0, 0.2}, {true, 0.8, 2}, {false, -0.6, 0.2}, {false, 0.2, 2}};
    EXPECT_DOUBLE_EQ(balanced_accuracy(texts, {0, *best_cut(texts)}), 0.75);
    EXPECT_DOUBLE_EQ(balanced_accuracy(texts, regression_cut(texts).value()), 1);
}

TEST(RegressionCut, GivesNothingWhereTheScorePointsTheWrongWay) {
    EXPECT_FALSE(regression_cut({{true, -0.5, 1}, {false, 0.5, 1}}));
    EXPECT_FALSE(regression_cut({}));
}

TEST(Proportion, HasWilsonsInterval) {
    // From scipy.stats.binomtest(k, n).proportion_ci(method="wilson").
    EXPECT_NEAR((Proportion{8, 10}.interval().first), 0.4902, 1e-4);
    EXPECT_NEAR((Proportion{8, 10}.interval().second), 0.9433, 1e-4);
    EXPECT_NEAR((Proportion{0, 10}.interval().second), 0.2775, 1e-4);
}

}  // namespace
}  // namespace mlassay
