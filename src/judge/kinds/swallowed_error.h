#pragma once

#include <map>
#include <vector>

#include "judge/evidence.h"

namespace mlassay {

/// What a target's broad handlers take when the model's replies are all ordinary.
class SwallowedErrors {
public:
    /// For a case that passed.
    void observe(const Trace& trace, const std::vector<ServiceAnswer>& answers);

    [[nodiscard]] std::vector<Finding> findings(const Evidence& evidence) const;

    /// For two cases that ended well, and that differ only in a habit of the server, which is given in words.
    void compare(const Trace& plain, const Trace& with_habit, std::string_view habit);

private:
    std::map<Place, std::pair<Caught, std::size_t>> slips_;  // by where they arise, with the number of their cases
    std::map<Place, std::pair<Caught, std::string>> habitual_slips_;
    std::size_t ordinary_cases_ = 0;
};

}  // namespace mlassay
