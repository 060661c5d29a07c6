#pragma once

#include <functional>
#include <map>
#include <vector>

#include "model/case.h"
#include "model/finding.h"
#include "services/catalogue.h"

namespace mlassay {

/// Makes up an answer that a case doesn't hold yet.
using AnswerSource = std::function<Value(const Domain&)>;

/// Answers one run's service calls from its case. The same input always gets the same answer.
class Responder {
public:
    Responder(const Catalogue& catalogue, const Case& planned, AnswerSource source);

    /// `{"answer": ...}`, or `{"unknown": ...}` with the name of a call that the catalogue lacks.
    Json respond(const Json& question);

    /// The case as it ran: with the answers that were made up, and without those that were never asked for.
    [[nodiscard]] const Case& used() const { return used_; }
    [[nodiscard]] const std::vector<ServiceAnswer>& answers() const { return answers_; }

private:
    Json answer_feature(const Service& service, const ServiceCall& call, const Json& input, std::size_t limit);

    const Catalogue& catalogue_;
    std::vector<Input> unused_;
    AnswerSource source_;
    Case used_;
    std::map<std::string, std::size_t> positions_;  // in `used_.inputs`, by call and input
    std::vector<ServiceAnswer> answers_;
};

}  // namespace mlassay
