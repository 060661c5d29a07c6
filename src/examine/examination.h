#pragma once

#include <optional>
#include <set>
#include <vector>

#include "examine/checking.h"
#include "examine/conversing.h"
#include "examine/kept_cases.h"
#include "examine/listener.h"
#include "examine/meta_device.h"
#include "examine/suspects.h"
#include "examine/target_outcome.h"
#include "judge/answer_conditions.h"
#include "judge/kinds/wasteful_call.h"
#include "search/approach.h"
#include "search/concolic.h"
#include "search/explorer.h"
#include "store/store.h"

namespace mlassay {

/// The search of one loaded target. It draws cases, and between times solves for what drawing has not reached.
class Examination {
public:
    /// What was `learned` is empty unless it is a network without annotations.
    Examination(const Workspace& workspace, Subject& subject, const Target& target, const Signature& signature,
                const NetworkInputs& learned, Listener listener);

    /// These don't steer the search or count toward its budget, so a seed means the same with and without a store.
    void try_stored(const std::vector<StoredFinding>& stored);

    void search(Moment end_of_search, Moment end_of_run);
    void refine(Moment deadline);
    /// Tries each failure once with the real secrets, of which nothing is kept. It must be the last to run a case.
    void drop_failures_of_decoys(Worker& worker);

    /// Throws `AnnotationError` if no input was valid.
    void conclude(TargetOutcome& outcome, bool was_cancelled) const;

private:
    /// Until the tally has this many cases, or the preconditions starve it while `may_starve`. False once there is no
    /// more to draw.
    bool draw(std::size_t cases, bool may_starve);
    void solve();
    bool goes_on();
    bool has_time();
    /// Whether a finding would be judged otherwise if the search ended now.
    [[nodiscard]] bool owes_cases() const;
    /// Runs one or more of the first cases, and takes them off.
    std::vector<Evaluation> run_some(std::deque<Case>& planned);
    Evaluation run(const Case& planned, Mode mode);
    Evaluation run(const Case& planned, Mode mode, const AnswerSource& answers);
    Conversing::Run conversation_runner();
    void run_tracked(const Case& planned, bool counts);
    void count(const Evaluation& evaluation, Mode mode);
    void take_note(const Evaluation& evaluation, Mode mode);
    /// A case that was blocked on suspicion may be a finding, now that others have passed with the same lack.
    void judge_provisional_again();

    const Workspace& workspace_;
    Settings settings_;
    Subject& subject_;
    const Target& target_;
    const Signature& signature_;
    const NetworkInputs& learned_;
    Listener listener_;
    Explorer explorer_;
    SolverProcess solver_;
    Concolic concolic_;
    Approach approach_;
    AnswerConditions answer_conditions_;
    Goals goals_{workspace_.index(), workspace_.catalogue()};
    CallHabits call_habits_;
    Conversing conversing_{subject_};
    Examples examples_;
    Tally tally_;
    Suspects suspects_;
    Checking checking_{subject_, suspects_, signature_, learned_};
    MetaDevice meta_device_;
    std::set<Probe> hits_;
    std::set<std::string> calls_;
    std::vector<std::string> caused_by_decoys_;
    std::optional<std::map<std::string, std::string>> substitutes_before_secrets_;
    std::map<Place, Evaluation> provisional_;  // the first case that failed there
    std::optional<Case> last_rejected_;
    std::size_t pioneers_tracked_ = 0;
    std::size_t samples_tracked_ = 0;
    std::size_t first_calls_ = 0;
    std::size_t left_running_ = 0;  // cases that a thread or process outlasted
    Moment end_of_search_ = kNever;
    Moment end_of_run_ = kNever;
    Mode drawing_mode_ = subject_.loaded_mode();
    bool can_track_ =
        drawing_mode_ == Mode::probed && target_.kind != TargetKind::network && !target_.is_training_script();
    bool lacked_solver_ = false;
    bool has_run_ = false;
    bool time_ran_out_ = false;
};

std::optional<Case> restore(const StoredFinding& stored, const Signature& signature, const Catalogue& catalogue);

}  // namespace mlassay
