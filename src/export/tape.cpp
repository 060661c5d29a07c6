#include "export/tape.h"

#include <set>

#include "base/sha256.h"
#include "base/text.h"
#include "services/responder.h"
#include "services/routes.h"

namespace mlassay {
namespace {

/// One of Google's methods serves many calls, which only the request's features tell apart.
void add_features(const Json& node, Json& features) {
    const Json& own = member(node, "features");
    if (node.is_array()) {
        for (const Json& item : node) add_features(item, features);
    } else if (own.is_array()) {
        for (const Json& feature : own) features.push_back(feature.is_object() ? member(feature, "type") : feature);
    } else if (own.is_object()) {
        std::set<std::string> names;
        for (const auto& [name, is_on] : own.items()) names.insert(name);
        for (const std::string& name : names) features.push_back(name);
    } else if (node.is_object()) {
        add_features(member(node, "request"), features);
        add_features(member(node, "requests"), features);
    }
}

/// Short, so that it tells a run's questions apart and no more. The order of an object's members does not count.
std::string digest_of(const Json& json) {
    constexpr std::size_t kDigits = 6;
    return sha256(to_text(Json(nlohmann::json(json)))).substr(0, kDigits);
}

/// A question as it is stored. One that a case of format 1 holds is still whole.
Json summary_of(const Json& question) {
    // A stub's name has the arguments of its calls, such as an address.
    if (question.contains("made_up")) return {{"stub", digest_of(question.at("made_up"))}};
    if (!question.contains("request")) return question;
    Json summary{{"rpc", question.at("rpc")}};
    Json features = Json::array();
    if (text_member(question, "rpc").starts_with("/google.")) add_features(question, features);
    if (!features.empty()) summary["features"] = std::move(features);
    summary["digest"] = digest_of(question.at("request"));
    return summary;
}

bool is_similar(const Json& first, const Json& second) {
    return member(first, "rpc") == member(second, "rpc") && member(first, "features") == member(second, "features");
}

bool is_to_service(const Json& entry) { return entry.at("question").contains("rpc"); }

Json without_origins(Json reply) {
    reply["origins"] = Json::array();
    return reply;
}

}  // namespace

Json stored_answers(const Json& asked) {
    Json answers = Json::array();
    for (const Json& entry : asked) {
        if (entry.at("question").contains("routes") || !entry.at("reply").is_object()) continue;
        answers.push_back({{"question", summary_of(entry.at("question"))}, {"reply", entry.at("reply")}});
        answers.back().at("reply").erase("origins");
    }
    for (Json& entry : answers) {
        const auto is_rival = [&](const Json& other) {
            return &other != &entry && is_similar(other.at("question"), entry.at("question"));
        };
        if (std::none_of(answers.begin(), answers.end(), is_rival)) entry.at("question").erase("digest");
    }
    return answers;
}

Json own_routes(const Catalogue& catalogue) {
    static const Json built_in = routes_of(Catalogue({}));
    const Json all = routes_of(catalogue);
    Json own;
    for (const Json& route : all.at("routes")) {
        if (!has(built_in.at("routes"), route)) own["routes"].push_back(route);
    }
    for (const std::string table : {"variables", "constructors"}) {
        for (const auto& [name, value] : all.at(table).items()) {
            if (member(built_in.at(table), name) != value) own[table][name] = value;
        }
    }
    return own;
}

Tape::Tape(const Catalogue& catalogue, const Json& routes, const Json& answers)
    : catalogue_(catalogue), routes_(routes) {
    for (const Json& entry : answers)
        unused_.push_back({{"question", summary_of(entry.at("question"))}, {"reply", entry.at("reply")}});
}

Json Tape::answer(const Json& question) {
    if (question.contains("routes")) return routes();
    if (question.contains("made_up")) return made_up(question);
    const ServiceCall* call = catalogue_.call_named(text_member(question, "rpc"));
    if (call != nullptr && call->is_language_model()) checker_.respond(question);
    return service(summary_of(question));
}

bool Tape::has_unused_answer() const { return std::ranges::any_of(unused_, is_to_service); }

/// The case's own go first, in place of the catalogue's for the same methods.
Json Tape::routes() const {
    Json all = routes_of(catalogue_);
    Json routes = member_or(routes_, "routes", Json::array());
    std::set<std::string> methods;
    for (const Json& route : routes) methods.insert(text_member(route, "method"));
    for (const Json& route : all.at("routes")) {
        if (!methods.contains(text_member(route, "method")) && !has(routes, route)) routes.push_back(route);
    }
    all["routes"] = std::move(routes);
    for (const std::string table : {"variables", "constructors"})
        all[table].update(member_or(routes_, table, Json::object()));
    return all;
}

Json Tape::made_up(const Json& question) {
    const Json summary = summary_of(question);
    const auto stored =
        std::ranges::find_if(unused_, [&](const Json& entry) { return entry.at("question") == summary; });
    if (stored == unused_.end()) {
        has_made_up_ = true;
        return without_origins(Responder(catalogue_, {{{}}}, simplest).respond(question));
    }
    Json reply = without_origins(stored->at("reply"));
    unused_.erase(stored);
    return reply;
}

Json Tape::service(const Json& question) {
    ++requests_;
    const auto best_in = [&](auto&& entries) {
        const auto fits = [&](const Json& entry) { return is_similar(entry.at("question"), question); };
        const auto same = std::ranges::find_if(entries, [&](const Json& entry) {
            return fits(entry) && member(entry.at("question"), "digest") == member(question, "digest");
        });
        return same != entries.end() ? same : std::ranges::find_if(entries, fits);
    };
    if (const auto fresh = best_in(unused_); fresh != unused_.end()) {
        used_.insert(used_.begin(), std::move(*fresh));
        unused_.erase(fresh);
        return without_origins(used_.front().at("reply"));
    }
    if (const auto repeated = best_in(used_); repeated != used_.end()) return without_origins(repeated->at("reply"));
    unanswered_ = text_member(question, "rpc");
    return {{"end", true}};
}

}  // namespace mlassay
