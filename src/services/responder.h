#pragma once

#include <functional>
#include <map>
#include <vector>

#include "model/case.h"
#include "model/finding.h"
#include "services/call/asked.h"
#include "services/catalogue.h"

namespace mlassay {

/// Makes up an answer that a case doesn't hold yet.
using AnswerSource = std::function<Value(const Domain&)>;

/// What the real service, or a model in its place, says to one input. Nothing where that is not to be had.
using RealAnswers = std::function<std::optional<Json>(const Asked& asked)>;

/// One call on one input, as the program asked it.
struct CallMade {
    std::string call;
    std::string input_key;  // equal for equal inputs, whatever the call
    Place site;
    std::size_t request_number = 0;  // the features and inputs of one request share it
    std::vector<Place> callers;      // the project's lines above the site, the nearest first
    std::string prompt;              // of a language model
};

/// Answers one run's questions from its case. A service always gives the same answer to the same input.
class Responder {
public:
    Responder(const Catalogue& catalogue, const Case& planned, AnswerSource source, RealAnswers real = {});

    /// `{"answer": ..., "origins": [...]}`, as `services/call/drawn.h` describes; `{"error": {"code", "message"}}`
    /// where the input provokes one; or `{"unknown": ...}` with the name of a call that the catalogue lacks. The
    /// question `routes` gets what `services/routes.h` describes.
    Json respond(const Json& question);

    /// The case as it ran: with the answers that were made up, and without those that were never asked for.
    [[nodiscard]] const Case& used() const { return used_; }
    [[nodiscard]] const std::vector<ServiceAnswer>& answers() const { return answers_; }
    /// The first request that its service would have refused. It was answered all the same.
    [[nodiscard]] const std::optional<Rejection>& rejection() const { return rejection_; }
    /// In order, with repeats.
    [[nodiscard]] const std::vector<CallMade>& calls() const { return calls_; }

private:
    Json answer_rpc(const Service& service, const Json& rpc, const Json& request, const Place& site);
    Json answer_each(const Service& service, const Json& rpc, const Json& request, const Place& site);
    Json answer_request(const Service& service, const Json& rpc, const Json& request, const Place& site);
    Json make_up(const std::string& question);
    /// The position in the used case of the next planned answer to this question, or of a new one.
    std::size_t take_input(const std::string& question, const DomainPtr& domain);
    /// With origins. A case keeps it, so that it replays without its source.
    std::optional<Json> real_answer(const Asked& asked, const std::string& input_key);
    Json draw(const ServiceCall& call, const std::string& input_key);

    const Catalogue& catalogue_;
    std::vector<Input> unused_;
    AnswerSource source_;
    RealAnswers real_;
    Case used_;
    std::map<std::string, std::size_t> positions_;  // in `used_.inputs`, by call and input
    std::vector<ServiceAnswer> answers_;
    std::vector<CallMade> calls_;
    std::size_t requests_ = 0;
    std::optional<Rejection> rejection_;
    ReplyRemarks remarks_;        // on the request at hand
    std::vector<Place> callers_;  // of the request at hand
};

}  // namespace mlassay
