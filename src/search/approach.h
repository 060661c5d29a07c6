#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "model/case.h"
#include "model/condition.h"

namespace mlassay {

/// Closes in on the comparisons whose inputs the solver lost in a library. It moves one number at a time, sees what
/// that does to the gap between the two sides, and goes on along the line through both points.
class Approach {
public:
    void learn(const Case& ran, const std::vector<Gap>& gaps);

    /// To be run tracked, and learned from, before the next is asked for.
    std::optional<Case> next();

private:
    struct Goal {
        std::set<bool> outcomes;
        Case nearest;
        Gap gap;
        std::vector<std::string> untried;  // the inputs that have not been moved since the last gain
        std::optional<Case> aimed;
        int attempts = 0;
    };
    struct Move {
        Spot spot;
        std::string input;
        double from = 0;
        double to = 0;
    };

    std::optional<Case> next_for(const Spot& spot, Goal& goal);
    static void aim(Goal& goal, const Move& move, double size_after);

    std::map<Spot, Goal> goals_;
    std::optional<Move> last_;
};

}  // namespace mlassay
