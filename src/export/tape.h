#pragma once

#include <string>
#include <vector>

#include "base/json.h"
#include "services/responder.h"

namespace mlassay {

/// What a case file keeps of the questions of one run, each with its reply: enough to tell them apart. It keeps no
/// request, since a request may hold addresses, keys and private text.
Json stored_answers(const Json& asked);

/// The part of the catalogue's routes that comes from the user's own services. Null if there is none.
Json own_routes(const Catalogue& catalogue);

/// Answers the program's questions as they were answered when its case was exported.
/// A fix may change what is asked, so a question gets the answer to the most similar stored one.
class Tape {
public:
    /// `routes` are those that the case file holds, or null.
    Tape(const Catalogue& catalogue, const Json& routes, const Json& answers);

    /// Tells the runner to end the case where no stored answer fits.
    Json answer(const Json& question);

    /// The call at which the case was ended, if it was.
    [[nodiscard]] const std::string& unanswered() const { return unanswered_; }
    [[nodiscard]] std::size_t requests() const { return requests_; }
    [[nodiscard]] bool has_unused_answer() const;
    /// The first request that its service would have refused.
    [[nodiscard]] const std::optional<Rejection>& rejection() const { return checker_.rejection(); }
    /// Whether a stub has given a value that the case does not hold.
    [[nodiscard]] bool has_made_up() const { return has_made_up_; }

private:
    [[nodiscard]] Json routes() const;
    Json made_up(const Json& question);
    Json service(const Json& question);

    const Catalogue& catalogue_;
    Responder checker_{catalogue_, {{{}}}, simplest};
    Json routes_;
    std::vector<Json> unused_;
    std::vector<Json> used_;  // the latest first
    std::string unanswered_;
    std::size_t requests_ = 0;
    bool has_made_up_ = false;
};

}  // namespace mlassay
