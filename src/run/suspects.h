#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "run/subject.h"
#include "run/tally.h"
#include "search/trial.h"

namespace mlassay {

/// Takes one target's failures from first sight to a finding: confirmed, shrunk, confirmed again, and explained.
class Suspects {
public:
    Suspects(Subject& subject, const Signature& signature, const Settings& settings);

    /// Tries a failure of a new kind again at once, in a clean process without probes.
    /// False if it is new and did not recur.
    bool examine(const Evaluation& failure);

    /// Drops a failure that only the probes caused.
    void dismiss(const std::string& id) { flaky_.erase(id); }

    void refine_all(const Tally& tally, const std::vector<Case>& passing, Moment deadline);

    /// Works out when each failure happens. The cases that avoid one get to the code behind it, so this may confirm
    /// more, and then gives true.
    bool explain_all(Moment deadline);

    /// These hold at any moment, so that an interrupted run can report them.
    [[nodiscard]] std::vector<Finding> findings() const;
    [[nodiscard]] std::vector<Finding> flaky() const;

    [[nodiscard]] const std::vector<std::string>& caused_by_stubs() const { return caused_by_stubs_; }

private:
    enum class Standing : std::uint8_t { stands, flaky, caused_by_stub };

    std::optional<Evaluation> recurs(const Case& failing, const std::string& id);
    Standing refine(Evaluation& confirmed, const Tally& tally, const std::vector<Case>& passing, Moment deadline);
    Trial make_trial(const Evaluation& failure, int& budget, Moment deadline, bool is_watched = false);

    Subject& subject_;
    const Signature& signature_;
    const Settings& settings_;
    std::map<std::string, Evaluation> confirmed_;
    std::map<std::string, Finding> flaky_;
    std::map<std::string, int> misses_;
    std::set<std::string> refined_;
    std::vector<std::string> caused_by_stubs_;
};

}  // namespace mlassay
