#pragma once

#include <map>
#include <vector>

#include "judge/evidence.h"
#include "services/responder.h"

namespace mlassay {

/// How a target's cases call their services, line by line.
class CallHabits {
public:
    /// For a case that passed.
    void observe(const std::vector<CallMade>& calls, const std::vector<ServiceAnswer>& answers);

    [[nodiscard]] std::vector<Finding> findings(const Evidence& evidence) const;

private:
    /// Counts of cases.
    struct Habit {
        std::string call;
        CallMade earlier;          // on the same input
        std::size_t repeated = 0;  // the same call had been made on the same input
        std::size_t varied = 0;    // it had been made, but only on other inputs
        std::size_t in_turn = 0;   // another call of the service had been made on the same input
        std::size_t several = 0;   // this line made more than one request
    };

    std::map<Place, Habit> habits_;
    std::size_t cases_ = 0;
};

/// Of a wasteful call: whether its fix saves time, and no request.
bool is_about_waiting(const Finding& finding);

}  // namespace mlassay
