#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "examine/tally.h"
#include "judge/attribution.h"
#include "search/trial.h"
#include "subject/subject.h"

namespace mlassay {

/// Takes one target's failures from first sight to a finding: confirmed, shrunk, confirmed again, and explained.
class Suspects {
public:
    Suspects(Subject& subject, const Signature& signature, const Settings& settings, const NetworkInputs& learned = {});

    void announce_to(std::function<void(const Finding&)> listener) { on_confirmed_ = std::move(listener); }

    /// A network's example shows this failure with one change, whatever else its smallest case has.
    void note_single_change(const std::string& id) { single_changes_.insert(id); }

    /// Tries a failure of a new kind again at once, in a clean process without probes.
    /// `mode` is the one that it was seen in. False if it is new and did not recur.
    bool examine(const Evaluation& failure, Mode mode);

    /// Drops a failure that only the probes caused.
    void dismiss(const std::string& id) { flaky_.erase(id); }

    /// Drops the confirmed failures that turn out not to be the program's.
    template <typename Predicate>
    void drop_if(Predicate is_excused) {
        std::erase_if(confirmed_, [&](const auto& entry) { return is_excused(entry.second); });
    }

    /// Whether a failure's severity may still change when a case passes.
    [[nodiscard]] bool awaits_passing_case() const;

    /// Gives each failure its verdict, until the end of the grace. The deadline only ends the work of presenting it.
    void refine_all(const Tally& tally, const std::vector<Case>& passing, Moment deadline);

    /// Works out when each failure happens. The cases that avoid one get to the code behind it, so this may confirm
    /// more, and then gives true.
    bool explain_all(const Tally& tally, Moment deadline);

    /// `usual` is a case that passes, if there is one.
    void repair_all(const std::optional<Case>& usual, Moment deadline);

    /// Whether the clock ended some shrinking or explaining.
    [[nodiscard]] bool was_cut_short() const { return was_cut_short_; }

    [[nodiscard]] bool has_open_verdict() const { return has_open_verdict_; }

    /// These hold at any moment, so that an interrupted run can report them.
    [[nodiscard]] std::vector<Finding> findings() const;
    [[nodiscard]] std::vector<Finding> flaky() const;

    [[nodiscard]] const std::vector<std::string>& caused_by_stubs() const { return caused_by_stubs_; }

private:
    enum class Fate : std::uint8_t { stands, flaky, caused_by_stub };

    /// What a series of trials may spend.
    struct Allowance {
        int budget;
        Moment deadline = kNever;
    };

    std::optional<Evaluation> recurs(const Case& failing, const std::string& id);
    [[nodiscard]] bool is_severity_open(const Evaluation& failure) const;
    /// Does what the failure's severity depends on, and no more.
    Fate settle(Evaluation& confirmed, const Tally& tally, const std::vector<Case>& passing);
    /// Puts its spare in the place of a failure that a stub caused, if that one is the program's.
    Fate settle_spare(Evaluation& confirmed, const Tally& tally, const std::vector<Case>& passing);
    Fate polish(Evaluation& confirmed, const Tally& tally, const std::vector<Case>& passing, Moment deadline);
    /// Shrinks the failure, and confirms it again. False if it did not recur.
    bool simplify(Evaluation& failure, Allowance allowance);
    /// Varies each part of the failure, and sets its `matters` and its severity. Nothing if the allowance ran out.
    std::optional<Fate> weigh(Evaluation& failure, const Tally& tally, const std::vector<Case>& passing,
                              Allowance allowance);
    [[nodiscard]] Attribution attribution_of(const Evaluation& failure, std::vector<RelevantPart> relevant,
                                             bool no_guess_passed) const;
    /// With the severity that it has until its parts have been varied.
    [[nodiscard]] Finding as_it_stands(const Evaluation& failure) const;
    [[nodiscard]] Device device_for(const Evaluation& failure) const;
    Trial make_trial(const Evaluation& failure, Allowance& allowance, bool is_watched = false);

    Subject& subject_;
    const Signature& signature_;
    const Settings& settings_;
    Device device_of_crashes_;  // on which they are shrunk and explained
    bool is_large_;
    std::function<void(const Finding&)> on_confirmed_;
    std::set<std::string> single_changes_;
    std::map<std::string, Evaluation> confirmed_;
    std::map<std::string, Case> spares_;  // the simplest that fails alike after another request
    std::map<std::string, Finding> flaky_;
    std::map<std::string, int> misses_;
    std::set<std::string> refined_;
    std::vector<std::string> caused_by_stubs_;
    bool was_cut_short_ = false;
    bool has_open_verdict_ = false;
};

}  // namespace mlassay
