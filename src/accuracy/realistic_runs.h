#pragma once

#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "examine/suspects.h"
#include "judge/clause_edit.h"
#include "judge/goals.h"
#include "media/sample.h"
#include "services/answer_form.h"
#include "services/answerer.h"

namespace mlassay {

// With fewer, a share says next to nothing.
constexpr std::size_t kLeastInputs = 10;

/// What the program made of one realistic input.
struct Attempt {
    Sample sample;
    Case ran;
    Json answer;  // of the goal's call; null where none was to be had
    Trace trace;
    bool was_blocked = false;  // by something other than the program

    /// Whether the goal's clause was tested, and whether it held.
    [[nodiscard]] std::optional<bool> outcome_of(const Goal& goal) const;
    [[nodiscard]] bool takes_branch(const Goal& goal) const;
    [[nodiscard]] TriedInput as_tried(bool was_meant, bool was_taken) const;
};

/// Runs a target on realistic inputs, with real answers to the goal's call and solved values for all else.
class RealisticRuns {
public:
    RealisticRuns(const Workspace& workspace, Worker& worker, Subject& subject, const Signature& signature,
                  RealAnswerer& answerer, std::function<void()> on_input);

    /// Call it before the goal's inputs are run. Gives the other settings of the call, as the program makes it.
    Json prepare(const Goal& goal);

    /// Gives none unless the time suffices for all.
    std::vector<Attempt> run(const std::vector<Sample>& samples, Moment deadline);

    /// The same case, as if the service had said `to` in place of the label `from`.
    Attempt with_label_renamed(const Attempt& attempt, const std::string& from, const std::string& to);

    /// The same cases, on the program with one line changed.
    std::vector<Attempt> with_edit(const std::vector<Attempt>& attempts, const Edit& edit);

    /// The failures that recurred in a clean process.
    [[nodiscard]] std::vector<Finding> crashes() const { return suspects_.findings(); }

    [[nodiscard]] fs::path vocabulary_file(const ServiceCall& call) const;

private:
    [[nodiscard]] RealRequest request_of(const Asked& asked) const;
    Attempt run_one(const Sample& sample);
    Attempt run_again(const Attempt& attempt, const Case& planned);

    const Workspace& workspace_;
    Worker& worker_;
    Subject& subject_;
    RealAnswerer& answerer_;
    std::function<void()> on_input_;  // for each new one
    std::set<std::string> tried_;
    Suspects suspects_;
    const Goal* goal_ = nullptr;
    Case base_;
    AnswerForm form_;
    std::set<std::string> usual_inputs_;  // the digests of what the base sends without a sample
};

}  // namespace mlassay
