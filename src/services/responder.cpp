#include "services/responder.h"

#include <fmt/format.h>

#include "base/hash.h"
#include "base/text.h"
#include "model/constraint.h"
#include "model/made_up.h"
#include "model/stored_case.h"
#include "services/call/drawn.h"
#include "services/chat/chat_reply.h"
#include "services/chat/insistence.h"
#include "services/real_answer.h"
#include "services/routes.h"
#include "services/steps/assemble.h"

namespace mlassay {
namespace {

// A loop that sends ever new pictures would otherwise grow its case without end.
constexpr std::size_t kMostAnswers = 100;
constexpr std::size_t kMostInputs = 200;

class UnknownCall : public std::runtime_error {
public:
    UnknownCall(const Service& service, const std::string& what) : std::runtime_error(service.name + "'s " + what) {}
};

std::size_t limit_in(const Json& message, const Json& rpc) {
    const Json& limit = member_at(message, text_member(rpc, "limit"));
    return limit.is_number_unsigned() ? limit.get<std::size_t>() : 0;
}

const ServiceCall& find_call(const Service& service, const Json& name, std::string ServiceCall::* field) {
    for (const ServiceCall& call : service.calls) {
        if (name == call.*field) return call;
    }
    throw UnknownCall(service, to_text(name));
}

const ServiceCall& narrowed(const Catalogue& catalogue, const ServiceCall& call, const Json& request) {
    try {
        return catalogue.narrowed(call, request);
    } catch (const AnnotationError& error) {
        if (request.contains("annotation")) throw AnnotationError(place_of(request.at("annotation")), error.what());
        throw InvalidArgument(error.what());
    }
}

/// The calls that a request makes: its method's only one, or those that its features or switches name.
std::vector<Asked> calls_asked(const Catalogue& catalogue, const Service& service, const Json& rpc,
                               const Json& request) {
    for (const Json& pointer : member(rpc, "unanswered")) {
        if (!member_at(request, pointer).is_null())
            throw UnknownCall(service, "option " + pointer.get<std::string>().substr(1));
    }
    std::vector<Asked> asked;
    if (rpc.contains("call")) {
        const ServiceCall& call = find_call(service, rpc.at("call"), &ServiceCall::method);
        asked.push_back({narrowed(catalogue, call, request), request, limit_in(request, rpc)});
    }
    for (const Json& feature : member(request, text_member(rpc, "features"))) {
        const ServiceCall& call = find_call(service, member_at(feature, rpc.at("selector")), &ServiceCall::feature);
        asked.push_back({call, request, limit_in(feature, rpc), true});
    }
    for (const Json& pair : member(rpc, "switches")) {
        if (member_at(request, pair.at(0)) == true)
            asked.push_back({find_call(service, pair.at(1), &ServiceCall::method), request, 0, true});
    }
    return asked;
}

std::string input_key_of(const Service& service, const Json& rpc, const Json& request, std::size_t request_number) {
    // Only Google's services can be asked several things in one request, so only their calls share a key.
    std::uint64_t bits = service.is_googles ? 0 : hash_text(text_member(rpc, "method"));
    if (member(rpc, "varies") == true) bits = combine(bits, request_number);
    for (const Json& pointer : rpc.at("input")) bits = combine(bits, hash_text(to_text(member_at(request, pointer))));
    return fmt::format("{:016x}", bits);
}

Objection rule_broken_by(const Asked& asked) {
    const Json& longest = member(asked.call.settings, "longest");
    if (longest.is_null()) return objection_to(asked);
    const Json& text = asked.at(longest.at("at"));
    const std::size_t size = text.is_string() ? text.get_ref<const std::string&>().size() : 0;
    if (longest.at("bytes") >= size) return std::nullopt;
    return BrokenRule{"text size",
                      fmt::format("a text has {} bytes, and the service takes {}", size, to_text(longest.at("bytes"))),
                      {}};
}

/// It is done at once, so that nobody waits or polls.
Json finished_operation(const Json& description, Json response, std::size_t number) {
    response["@type"] = description.at("response");
    return {{"name", std::to_string(number)},
            {"metadata", description.at("metadata")},
            {"done", true},
            {"response", std::move(response)}};
}

}  // namespace

Responder::Responder(const Catalogue& catalogue, const Case& planned, AnswerSource source, RealAnswers real)
    : catalogue_(catalogue),
      unused_(planned.inputs.begin() + 1, planned.inputs.end()),
      source_(std::move(source)),
      real_(std::move(real)),
      used_{{planned.arguments()}, planned.seed, planned.check} {
    std::ranges::copy_if(unused_, std::back_inserter(used_.inputs), is_sample);
}

Json Responder::respond(const Json& question) {
    if (question.contains("made_up")) return make_up(question.at("made_up"));
    if (question.contains("routes")) return routes_of(catalogue_);
    ++requests_;
    const Json& request = member(question, "request");
    const Place site{text_member(member(question, "site"), "file"), member_or(member(question, "site"), "line", 0)};
    callers_.clear();
    remarks_ = {};
    for (const Json& caller : member(member(question, "site"), "callers")) callers_.push_back(place_of(caller));
    try {
        for (const Service& service : catalogue_.services()) {
            for (const Json& rpc : service.settings.at("rpcs")) {
                if (rpc.at("method") != member(question, "rpc")) continue;
                Json reply = split_origins(answer_rpc(service, rpc, request, site), service.is_googles);
                if (remarks_.goes_on) reply["goes_on"] = true;
                return reply;
            }
        }
        return {{"unknown", member(question, "rpc")}};
    } catch (const UnknownCall& unknown) {
        return {{"unknown", unknown.what()}};
    } catch (const InvalidArgument& refusal) {
        return {{"error", {{"code", kInvalidArgument}, {"message", refusal.what()}}}};
    }
}

Json Responder::answer_rpc(const Service& service, const Json& rpc, const Json& request, const Place& site) {
    if (rpc.contains("each")) return answer_each(service, rpc, request, site);
    if (const Json& batch = member(rpc, "batch"); !batch.is_null()) {
        Json responses = Json::array();
        for (const Json& one : member(request, batch.at("requests")))
            responses.push_back(answer_request(service, rpc, one, site));
        return {{batch.at("responses"), std::move(responses)}};
    }
    const Json response = answer_request(service, rpc, request, site);
    return rpc.contains("operation") ? finished_operation(rpc.at("operation"), response, requests_) : response;
}

/// Answers each element of a list in the request alone, as a request whose `item` is that element.
Json Responder::answer_each(const Service& service, const Json& rpc, const Json& request, const Place& site) {
    const Json& each = rpc.at("each");
    const auto list_at = [](Json& json, const Json& pointer) -> Json& {
        Json& list = json[Json::json_pointer(pointer.get<std::string>())];
        return list.is_array() ? list : list = Json::array();
    };
    const Json& errors = member(each, each.contains("errors") ? "errors" : "results");
    Json response = member_or(each, "around", Json::object());
    list_at(response, each.at("results"));
    list_at(response, errors);
    Json one = request;
    const Json items = std::exchange(list_at(one, each.at("items")), Json::array());
    if (const Json& most = member(each, "most"); !rejection_ && most.is_number() && most < items.size()) {
        const std::string message =
            fmt::format("it holds {} inputs, and the service takes {} at once", items.size(), to_text(most));
        rejection_ = {"batch size", message, {}, site, callers_};
        rejection_->inputs_before = used_.inputs.size();
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
        one["item"] = items[i];
        Json answer = answer_request(service, rpc, one, site);
        if (each.contains("index")) answer[text_member(each, "index")] = i;
        Json& list = list_at(
            response, answer.contains(member_or<std::string>(each, "failed", "error")) ? errors : each.at("results"));
        list.push_back(std::move(answer));
    }
    return response;
}

Json Responder::answer_request(const Service& service, const Json& rpc, const Json& request, const Place& site) {
    const std::string input_key = input_key_of(service, rpc, request, requests_);
    Json response = Json::object();
    for (Asked& asked : calls_asked(catalogue_, service, rpc, request)) {
        asked.remarks = &remarks_;
        asked.number = requests_;
        if (const Objection rule = rejection_ ? std::nullopt : rule_broken_by(asked)) {
            const auto made_it = [&](const ServiceAnswer& one) {
                return contains(to_text(one.answer), to_text(rule->value));
            };
            rejection_ = {rule->name,
                          rule->message,
                          rule->value,
                          site,
                          callers_,
                          rule->is_about_call && std::ranges::any_of(answers_, made_it),
                          rule->is_about_kind,
                          used_.inputs.size()};
        }
        calls_.push_back({asked.call.name, input_key, site, requests_, callers_});
        const std::optional<Json> real = real_answer(asked, input_key);
        Json drawn = real ? *real : draw(asked.call, input_key);
        const auto keep_if_new = [&](const Json& answer) {
            if (answers_.size() >= positions_.size()) return;
            const Json given = split_origins(answer, service.is_googles).at("answer");
            answers_.push_back({asked.call.name,
                                given.is_object() || service.is_googles ? given : Json{{"value", given}},
                                remarks_.occasion});
        };
        try {
            if (real) {
                drawn = as_given(std::move(drawn), asked);
            } else {
                const Json& failure = member(asked.call.settings, "failure");
                drawn = drawn.is_null() && !failure.is_null() ? failure : assemble_answer(std::move(drawn), asked);
            }
        } catch (const InvalidArgument& refusal) {
            keep_if_new({{"error", {{"status", "INVALID_ARGUMENT"}, {"message", refusal.what()}}}});
            throw;
        }
        keep_if_new(drawn);
        calls_.back().prompt = remarks_.prompt;
        if (!asked.is_one_of_several) return drawn;
        response.update(drawn);
    }
    return response;
}

Json Responder::make_up(const std::string& question) {
    const DomainPtr domain = made_up_domain(question);
    if (!domain) return {};
    if (used_.inputs.size() >= kMostInputs) {
        // From here on the world stays as it was.
        const auto last = std::ranges::find(used_.inputs.rbegin(), used_.inputs.rend(), question, &Input::call);
        return split_origins(
            mark_origins(*domain, last == used_.inputs.rend() ? simplest(*domain) : last->value, {}, {}));
    }
    const std::size_t position = take_input(question, domain);
    return split_origins(mark_origins(*domain, used_.inputs[position].value, {position}, {}));
}

std::size_t Responder::take_input(const std::string& question, const DomainPtr& domain) {
    auto planned = std::ranges::find(unused_, question, &Input::call);
    // After an edit to the request, such as a mended prompt, an answer that is still legal is given again. It is
    // carried over by its names, since the new request's answers may be counted otherwise.
    for (auto other = unused_.begin(); other != unused_.end() && planned == unused_.end(); ++other) {
        if (!other->call.starts_with('[') || !question.ends_with(other->call.substr(other->call.rfind(' ')))) continue;
        if (std::optional<Case> carried = restore_case(store_case({{*other}}), domain, {})) {
            other->value = std::move(carried->inputs[0].value);
            planned = other;
        }
    }
    used_.inputs.push_back({question, domain, planned == unused_.end() ? source_(*domain) : planned->value});
    if (planned != unused_.end()) unused_.erase(planned);
    return used_.inputs.size() - 1;
}

std::optional<Json> Responder::real_answer(const Asked& asked, const std::string& input_key) {
    const std::string key = asked.call.name + input_key;
    const std::string question = real_question(asked.call.name);
    if (!positions_.contains(key)) {
        if (std::ranges::find(unused_, question, &Input::call) == unused_.end()) {
            const std::optional<Json> answer = real_ ? real_(asked) : std::nullopt;
            if (!answer) return std::nullopt;
            unused_.push_back(real_input(question, to_text(*answer)));
        }
        positions_[key] = take_input(question, made_up_domain(question));
    }
    const Input& kept = used_.inputs[positions_.at(key)];
    if (kept.call != question) return std::nullopt;
    return mark_real_answer(Json::parse(kept.value.text(), nullptr, false), positions_.at(key));
}

/// Null where the call's `failure` was drawn in place of an answer.
Json Responder::draw(const ServiceCall& call, const std::string& input_key) {
    const std::string key = call.question + input_key;
    if (!positions_.contains(key)) {
        if (positions_.size() == kMostAnswers) return mark_origins(*call.answers, simplest(*call.answers), {}, {});
        positions_[key] = take_input(call.question, call.answers);
        Value& value = used_.inputs.back().value;
        if (call.is_language_model()) value = with_ending_of_quirk(call, std::move(value));
    }
    const std::size_t position = positions_.at(key);
    return mark_origins(*call.answers, used_.inputs[position].value, {position}, member(call.settings, "open"));
}

}  // namespace mlassay
