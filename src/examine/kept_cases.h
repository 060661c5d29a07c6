#pragma once

#include <set>

#include "model/stored_case.h"
#include "subject/subject.h"

namespace mlassay {

/// The cases that did not fail and each reached something new, for `mlassay export --passing`.
class Examples {
public:
    void offer(const Evaluation& evaluation) {
        const Verdict::Kind verdict = evaluation.verdict.kind;
        if (verdict != Verdict::Kind::passed && verdict != Verdict::Kind::refused) return;
        const std::size_t known = reached_.size();
        reached_.insert(evaluation.trace.hits.begin(), evaluation.trace.hits.end());
        if (cases_.empty() || reached_.size() > known) cases_.push_back(store_case(evaluation.ran));
    }

    [[nodiscard]] const std::vector<Json>& cases() const { return cases_; }

private:
    std::set<Probe> reached_;
    std::vector<Json> cases_;
};

}  // namespace mlassay
