// What a layer's constructor gets, by the names of its parameters.

#include "inputs/guesses.h"

#include <gmock/gmock.h>

namespace mlassay {
namespace {

using testing::ElementsAre;

std::vector<std::string> guesses_for(const std::string& name) {
    const Json parameter{{"name", name}, {"hint", ""}, {"settings", nullptr}, {"examples", Json::array()}};
    return guess_values(parameter, {{"framework", "torch"}, {"blocks", Json::array()}});
}

TEST(Guesses, TakeNoWordFromInsideAnother) {
    EXPECT_THAT(guesses_for("num_steps"), ElementsAre("$width", "2", "1"));
    EXPECT_THAT(guesses_for("layernorm_eps"), ElementsAre("1e-5"));
}

TEST(Guesses, FallBackToTheTypeWhereWordsMayBeJoined) {
    EXPECT_THAT(guesses_for("nheads"), ElementsAre("4", "1", "$width", "2"));
    EXPECT_THAT(guesses_for("n_clamps"), ElementsAre("0.5", "$width", "2", "1"));
}

}  // namespace
}  // namespace mlassay
