#include "examine/time_plan.h"

#include <gtest/gtest.h>

namespace mlassay {
namespace {

Moment later_by(Moment moment, double seconds) {
    return moment + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

/// One worker, on which each target takes its share and `overrun` more. Gives the shares, of those that had a turn.
std::vector<double> shares_within(double seconds, std::size_t targets, std::size_t favoured, double overrun) {
    Moment now;
    const Moment end = later_by(now, seconds);
    TimePlan plan(end, 1, targets, favoured);
    std::vector<double> shares;
    while (shares.size() < targets && now < end) {
        const TimeBudget budget = plan.take(now);
        shares.push_back(budget.share * std::chrono::duration<double>(budget.end - now).count());
        const Moment start = std::exchange(now, later_by(now, shares.back() + overrun));
        plan.finish(budget, start, now);
    }
    return shares;
}

TEST(TimePlan, EveryTargetHasATurnThoughEachOverrunsItsShare) { EXPECT_EQ(shares_within(100, 30, 30, 3).size(), 30U); }

TEST(TimePlan, ALoneTargetGetsAllTheTime) { EXPECT_NEAR(shares_within(100, 1, 1, 0).at(0), 100, 0.01); }

TEST(TimePlan, MostOfTheTimeGoesToWhatChanged) {
    const std::vector<double> shares = shares_within(100, 20, 2, 0.1);
    ASSERT_EQ(shares.size(), 20U);
    EXPECT_GT(shares[0] + shares[1], 70);
}

}  // namespace
}  // namespace mlassay
